package dev.roundhouse.spark.acceptance.platform;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.roundhouse.spark.testing.Built;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The add-on's jars are listed by hand, and run on whatever libraries Spark has. */
class AddonIT {
    private static final List<String> ANNOTATIONS_OF_GRPC =
            List.of("android.annotation", "org.codehaus.mojo.animal_sniffer");

    private static JavaClasses ours;

    @BeforeAll
    static void readOurClasses() throws IOException {
        List<URL> jars = jars(Built.addon().resolve("jars"), "roundhouse-spark-");
        jars.addAll(jars(Built.addon().resolve("jars"), "roundhouse-audit-"));
        ours = new ClassFileImporter().importUrls(jars);
        assertThat(ours.contain("dev.roundhouse.spark.endpoint.Driver")).isTrue();
        assertThat(ours.contain("dev.roundhouse.spark.cache.CacheExtensions")).isTrue();
    }

    @Test
    void everyClassThatOursUseIsThere() throws IOException {
        List<URL> jars = new ArrayList<>(jars(Built.addon().resolve("jars"), ""));
        jars.addAll(jars(Built.addon().resolve("comet"), ""));
        jars.addAll(jars(Built.sparkHome().resolve("jars"), ""));
        try (URLClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), null)) {
            noClasses()
                    .should()
                    .dependOnClassesThat(DescribedPredicate.describe(
                            "are neither in Spark nor in the add-on", type -> isMissing(type, loader)))
                    .check(ours);
        }
    }

    /** Its jar is also for a Spark that has no add-on. */
    @Test
    void theCacheNeedsNoOtherJarOfOurs() {
        noClasses()
                .that()
                .resideInAPackage("dev.roundhouse.spark.cache..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.roundhouse..")
                        .and(resideOutsideOfPackage("dev.roundhouse.spark.cache..")))
                .check(ours);
    }

    /** Spark has another release of it than the model of the resources is built on. */
    @Test
    void noneOfOursUsesFabric8() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(ours);
    }

    private static boolean isMissing(JavaClass used, ClassLoader loader) {
        JavaClass type = used.getBaseComponentType();
        String file = type.getName().replace('.', '/') + ".class";
        // A JVM passes over annotations that it can't find.
        return !type.isPrimitive()
                && !type.isAnnotation()
                && !ANNOTATIONS_OF_GRPC.contains(type.getPackageName())
                && loader.getResource(file) == null
                && ClassLoader.getPlatformClassLoader().getResource(file) == null;
    }

    private static List<URL> jars(Path folder, String prefix) throws IOException {
        List<URL> jars = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.getFileName().toString().startsWith(prefix)) {
                    jars.add(file.toUri().toURL());
                }
            }
        }
        return jars;
    }
}
