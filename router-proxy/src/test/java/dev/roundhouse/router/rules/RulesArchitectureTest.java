package dev.roundhouse.router.rules;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class RulesArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.roundhouse.router.rules", "dev.roundhouse.router.sql");

    @Test
    void rulesKnowNoParser() {
        noClasses()
                .that()
                .resideInAPackage("..router.rules")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..router.sql", "io.trino..", "org.antlr..")
                .check(CLASSES);
    }

    @Test
    void neitherKnowsHttp() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..")
                .check(CLASSES);
    }

    @Test
    void onlyAnExpressionLoadsCel() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.Expression(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.cel..")
                .check(CLASSES);
    }
}
