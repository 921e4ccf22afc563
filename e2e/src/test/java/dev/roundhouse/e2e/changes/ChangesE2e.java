package dev.roundhouse.e2e.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.e2e.load.Check;
import dev.roundhouse.e2e.load.CheckedLoad;
import dev.roundhouse.e2e.load.Checks;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * No planned change loses a query. Each scenario also runs alone. Their order saves starts of Trino, and the last two
 * leave a cluster that the others can't use.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChangesE2e {
    private Rig rig;
    private LiveEdits live;
    private WorkerChanges workers;
    private GenerationChanges generations;

    @BeforeAll
    void startACluster() throws SQLException {
        rig = new Rig();
        live = new LiveEdits(rig);
        workers = new WorkerChanges(rig, rig.cluster);
        generations = new GenerationChanges(rig, rig.cluster);
        rig.start();
    }

    @AfterEach
    void restore() {
        rig.restore();
    }

    @AfterAll
    void removeTheNamespace() {
        rig.close();
    }

    /** The other scenarios prove little unless this holds. */
    @Test
    @Order(1)
    void theLongQueriesHoldTasksAndStartStagesLate() throws Exception {
        rig.lossless("No change", CheckedLoad::awaitPresentQueries);
        String longest = """
                SELECT max(seconds) FROM (
                  SELECT date_diff('second', min(t.created), max(t.%s)) AS seconds
                  FROM system.runtime.tasks t JOIN system.runtime.queries q ON t.query_id = q.query_id
                  WHERE q.source = '%s' GROUP BY t.query_id)""";
        long twiceTheGrace = 2 * Checks.GRACE_PERIOD.toSeconds();
        assertThat(Long.parseLong(rig.client().value(longest.formatted("\"end\"", Checks.SLOW_READER.name()))))
                .as("seconds until the slow reader's last task ends")
                .isGreaterThan(twiceTheGrace);
        for (Check late : List.of(Database.LATE_STAGES, Database.LATE_TPCH)) {
            assertThat(Long.parseLong(rig.client().value(longest.formatted("created", late.name()))))
                    .as("seconds until the last task is made")
                    .isGreaterThan(twiceTheGrace);
        }
    }

    @Test
    @Order(2)
    void catalogAddedAndRemoved() throws Exception {
        live.addAndRemoveACatalog();
    }

    @Test
    @Order(3)
    void catalogChanged() throws Exception {
        live.changeTheCatalog();
    }

    @Test
    @Order(4)
    void passwordRotated() throws Exception {
        live.rotateThePassword();
    }

    @Test
    @Order(5)
    void resourceGroupsEdited() throws Exception {
        live.editResourceGroups();
    }

    @Test
    @Order(6)
    void functionEdited() throws Exception {
        live.editAFunction();
    }

    @Test
    @Order(7)
    void workersResized() throws Exception {
        workers.resizeAfterAPause();
    }

    @Test
    @Order(8)
    void scaledDownAndUp() throws Exception {
        workers.scaleDownAndUp();
    }

    @Test
    @Order(9)
    void rolledWithNoSurge() throws Exception {
        workers.restartWithNoRoomToSurge();
    }

    @Test
    @Order(10)
    void workerDeletedWithTheOperatorDown() throws Exception {
        workers.deleteAWorkerWithTheOperatorDown();
    }

    @Test
    @Order(11)
    void autoscaled() throws Exception {
        workers.autoscale();
    }

    @Test
    @Order(12)
    void operatorKilledInARoll() throws Exception {
        workers.killTheOperatorInEachPhase();
    }

    @Test
    @Order(13)
    void brokenImageReverted() throws Exception {
        generations.breakTheImageAndRevert();
    }

    @Test
    @Order(14)
    void coordinatorChangedSideBySide() throws Exception {
        generations.changeTheCoordinator();
    }

    @Test
    @Order(15)
    void coordinatorRecreated() throws Exception {
        generations.changeTheCoordinatorWithNoRoomForTwo();
    }

    @Test
    @Order(16)
    void operatorKilledInAReplacement() throws Exception {
        generations.killTheOperatorInEachPhase();
    }

    @Test
    @Order(17)
    void nodesDrained() throws Exception {
        generations.drainEachNode();
    }

    @Test
    @Order(18)
    void suspendedAndWoken() throws Exception {
        generations.suspendAndWake();
    }

    @Test
    @Order(19)
    void controlWithoutDrainingLosesQueries() throws Exception {
        workers.rollWithoutDraining();
    }

    @Test
    @Order(20)
    void fastRestartDoesNotWait() throws Exception {
        generations.restartNow();
    }

    @Test
    @Order(21)
    void upgradedTo483() throws Exception {
        generations.upgrade();
    }

    @Test
    @Order(22)
    void clusterDeleted() throws Exception {
        generations.deleteTheCluster();
    }
}
