package dev.roundhouse.spark.cache.store;

import dev.roundhouse.spark.cache.model.Definition;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The rows: a folder for each name, and in it one for each cache that has had the name. */
record DataFolders(Location location) {
    private static final String FOLDER = "data";
    private static final Pattern CHECKSUM = Pattern.compile("/\\.([^/]+)\\.crc$");
    private static final Pattern WRITTEN =
            Pattern.compile("[\\w-]+/[\\w-]+/grouping=[0-9]+/([\\w=.-]+/)*[0-9a-f-]{36}_[0-9]{5,}(\\.\\w+)+");

    /** Whether a path below a name's folder is one that builds give their files. */
    static boolean isOurs(String file) {
        return WRITTEN.matcher(file).matches();
    }

    /** The file whose checksum Hadoop keeps in this one, or else itself. */
    static String owner(String file) {
        return CHECKSUM.matcher(file).replaceFirst("/$1");
    }

    Path of(Definition definition) {
        return new Path(of(Slot.subject(definition.name())), definition.id());
    }

    List<String> subjects() {
        return location.list(location.path(FOLDER)).stream()
                .map(folder -> folder.getPath().getName())
                .filter(Slot.SUBJECT.asMatchPredicate())
                .toList();
    }

    /** By path below the name's folder, whoever wrote them. */
    Set<String> files(String subject) {
        return sizesBelow(of(subject)).keySet();
    }

    /** By path below the cache's folder. */
    Map<String, Long> sizes(Definition definition) {
        return sizesBelow(of(definition));
    }

    private Map<String, Long> sizesBelow(Path folder) {
        int prefix = folder.toUri().getPath().length() + 1;
        return location.filesBelow(folder).stream()
                .collect(Collectors.toMap(
                        file -> file.getPath().toUri().getPath().substring(prefix), FileStatus::getLen, Math::max));
    }

    /** Also deletes the folders that this empties. */
    void delete(String subject, Collection<String> files) {
        Path top = of(subject);
        Set<Path> folders = new TreeSet<>(Comparator.reverseOrder());
        for (String file : files) {
            Path path = new Path(top, file);
            location.delete(path);
            for (Path folder = path.getParent(); folder.depth() >= top.depth(); folder = folder.getParent()) {
                folders.add(folder);
            }
        }
        for (Path folder : folders) {
            if (location.list(folder).isEmpty()) {
                location.discard(folder);
            }
        }
    }

    private Path of(String subject) {
        return new Path(location.path(FOLDER), subject);
    }
}
