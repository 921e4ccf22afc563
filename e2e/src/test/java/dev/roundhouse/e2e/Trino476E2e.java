package dev.roundhouse.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.function.SqlFunction;
import java.sql.SQLException;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("smoke")
class Trino476E2e extends Lifecycle {
    Trino476E2e() {
        super("476");
    }

    /** Trino 483's Python plugin is not published, so its stand-in lacks it. */
    @Test
    @Order(2)
    void theExamplesPythonFunctionRuns() throws SQLException {
        sandbox.apply(Sandbox.example("functions.yaml"));
        sandbox.awaitReady(SqlFunction.class, "initials");

        assertThat(client.value("SELECT initials(name) FROM tpch.tiny.region WHERE regionkey = 4"))
                .isEqualTo("ME");
        sandbox.delete(SqlFunction.class, "initials");
    }
}
