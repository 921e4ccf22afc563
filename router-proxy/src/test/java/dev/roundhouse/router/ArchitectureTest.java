package dev.roundhouse.router;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ROUTER = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.roundhouse.router");

    @Test
    void knowsATableButNotWhoMadeIt() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.roundhouse.operator..",
                        "dev.roundhouse.trino..",
                        "io.fabric8.kubernetes.client..",
                        "io.javaoperatorsdk..")
                .check(ROUTER);
    }

    @Test
    void rulesKnowNoHttpAndNoParser() {
        noClasses()
                .that()
                .resideInAPackage("..router.rules..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..", "java.net.http..", "io.trino..", "..router.sql..")
                .check(ROUTER);
    }

    @Test
    void tablesKnowNoHttp() {
        noClasses()
                .that()
                .resideInAnyPackage("..router.table..", "..router.manifest..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..")
                .check(ROUTER);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.roundhouse.router.(*)..")
                .should()
                .beFreeOfCycles()
                .check(ROUTER);
    }
}
