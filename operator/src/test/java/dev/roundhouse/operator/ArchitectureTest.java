package dev.roundhouse.operator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.roundhouse.operator.kube.Definitions;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.roundhouse");

    @Test
    void theOperatorKnowsOnlyTheApiOfWhatItRuns() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.roundhouse.router..", "dev.roundhouse.trino..", "io.trino..")
                .check(CLASSES);
    }

    @Test
    void theApiKnowsNoOperator() {
        noClasses()
                .that()
                .resideInAPackage("dev.roundhouse.api..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.roundhouse.operator..", "io.javaoperatorsdk..")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.roundhouse.(*).(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void renderingAndPlanningReachNoCluster() {
        noClasses()
                .that()
                .haveNameMatching(
                        ".*\\.(Blueprint|GenerationObjects|TrinoFiles|TrinoPods|RouterObjects|RolloutPlanner|WorkerPlanner|Autoscaler|GenerationState|ClusterHealth|RouterState|Layout|Exposure|GroupOwners|RolloutHealth|SparkFiles|SparkPods|Scheduling|Parts|ServerFiles|ServerObjects|EnsembleObjects|PushdownState|WriterObjects|WriterState|Summaries|Offloads|TrinoFitness)")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.javaoperatorsdk\\..*|.*\\.(KubernetesClient|Children|Clock)")
                .check(CLASSES);
    }

    /** The wait for the definitions comes before any pass, whose thread it could hold. */
    @Test
    void nothingSleeps() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Definitions.class)
                .should()
                .callMethod(Thread.class, "sleep", long.class)
                .orShould()
                .callMethod(Thread.class, "sleep", Duration.class)
                .check(CLASSES);
    }
}
