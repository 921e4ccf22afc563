package dev.roundhouse.spark.guard;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.model.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import scala.Tuple2;

/** Which paths a statement may name. Any of them could hold any table's files. */
final class Locations {
    private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "gs");
    private static final Set<String> AZURE = Set.of("abfs", "abfss");
    private static final String AZURE_HOSTS = ".dfs.core.windows.net";

    /** Hadoop gives each of these a meaning of its own somewhere. */
    private static final CharMatcher SPECIAL = CharMatcher.anyOf("*?[]{}\\%#");

    private final SqlSpec spec;
    private final SparkContext context;
    private final CacheFolder cache;
    private final BorrowedBucket borrowed;
    private final Findings findings;
    private final Set<String> allowedFolders = new HashSet<>();

    Locations(SqlSpec spec, SparkSession session, Findings findings) {
        this.spec = spec;
        this.context = session.sparkContext();
        this.cache = new CacheFolder(new Settings(session.sessionState().conf()));
        this.borrowed = new BorrowedBucket(context);
        this.findings = findings;
    }

    void check(String location) {
        check(location, false);
    }

    /** With LOCAL in the statement, Spark takes the path as the driver's whatever its scheme. */
    void check(String location, boolean local) {
        checkAny(location, local);
        borrowed.check(location);
    }

    /** Where the statement's table or schema keeps files, which its catalog may open with keys of its own. */
    void checkPlace(String location) {
        checkAny(location, false);
        borrowed.notePlace(location);
    }

    void checkPlaces(LogicalPlan analysed) {
        borrowed.checkPlaces(analysed);
    }

    private void checkAny(String location, boolean local) {
        findings.path(location);
        // Hadoop's input formats split a path at commas.
        if (location.contains(",") || Words.hasVariable(location)) {
            throw RefusedException.unsupported("A path can't hold a comma or ${, as " + location + " does.");
        }
        URI uri = parse(location);
        cache.check(location);
        String scheme = requireNonNullElse(uri.getScheme(), "file");
        String authority = requireNonNullElse(uri.getAuthority(), "");
        if (scheme.equals("file") || local) {
            if (!scheme.equals("file") || !authority.isEmpty()) {
                throw RefusedException.unsupported(
                        "A local path can't name a host or a store, as " + location + " does.");
            }
            checkLocal(location, uri.getPath());
        } else if (scheme.equals("hdfs")) {
            if (!isKnownNameNode(authority)) {
                findings.needsCode(
                        "connect to hdfs://" + authority + ", which no Catalog or property of the cluster names");
            }
        } else if (!OBJECT_STORES.contains(scheme)
                && !(AZURE.contains(scheme) && authority.endsWith(AZURE_HOSTS) && uri.getHost() != null)) {
            findings.needsCode("open " + location + ", which is neither in an object store nor in HDFS");
        }
    }

    private static URI parse(String location) {
        try {
            return new org.apache.hadoop.fs.Path(location).toUri();
        } catch (IllegalArgumentException e) {
            throw RefusedException.unsupported("'" + location + "' is not a path: " + e.getMessage());
        }
    }

    private void checkLocal(String location, String path) {
        if (!path.startsWith("/")
                || SPECIAL.matchesAnyOf(location)
                || Splitter.on('/').splitToList(location).contains("..")) {
            throw RefusedException.needs(
                    "localFolders",
                    "use the local path " + location
                            + ": it must be absolute, with no wildcard, % or '..', and in an allowed folder");
        }
        if (!allowedFolders.contains(path) && !isAllowed(path)) {
            throw RefusedException.needs("localFolders", "use the local path " + location);
        }
        allowedFolders.add(path);
    }

    /** By its text first, so that the answer tells nothing of the files outside. */
    private boolean isAllowed(String text) {
        try {
            Path path = Path.of(text);
            if (spec.localFolders().stream()
                    .noneMatch(folder -> path.startsWith(Path.of(folder).normalize()))) {
                return false;
            }
            List<Path> folders = new ArrayList<>();
            for (String folder : spec.localFolders()) {
                folders.add(real(Path.of(folder)));
            }
            return staysInside(path, folders, new HashSet<>());
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return false;
        }
    }

    /** Spark reads what is in a folder, and follows links as it does. */
    private boolean staysInside(Path path, List<Path> folders, Set<Path> visited) throws IOException {
        Path real = real(path);
        if (folders.stream().noneMatch(real::startsWith) || cache.mayBeReachedBy(real.toString())) {
            return false;
        }
        if (!Files.isDirectory(real) || !visited.add(real)) {
            return true;
        }
        try (Stream<Path> inside = Files.walk(real)) {
            for (Path link : inside.filter(Files::isSymbolicLink).toList()) {
                if (!staysInside(link, folders, visited)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The end of the path need not exist. A link that leads nowhere is an error. */
    private static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toRealPath()
                : real(parent).resolve(path.getFileName());
    }

    /** By the context's properties, which no user can set. */
    private boolean isKnownNameNode(String authority) {
        if (authority.isEmpty()
                || context.hadoopConfiguration()
                        .getTrimmedStringCollection("dfs.nameservices")
                        .contains(authority)) {
            return true;
        }
        String start = "hdfs://" + authority + "/";
        return Stream.concat(
                        Stream.of(context.hadoopConfiguration().get("fs.defaultFS", "")),
                        Stream.of(context.conf().getAll()).map(Tuple2::_2))
                .anyMatch(value -> (value + "/").startsWith(start));
    }
}
