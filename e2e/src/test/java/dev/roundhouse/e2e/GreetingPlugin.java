package dev.roundhouse.e2e;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.Plugin;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import java.util.Set;

/** A user's own plugin, which {@link ReplacementE2e} puts in an image. */
public final class GreetingPlugin implements Plugin {
    @Override
    public Set<Class<?>> getFunctions() {
        return Set.of(GreetingPlugin.class);
    }

    /** Tells what a JVM option and an environment variable are on the node that runs it. */
    @ScalarFunction(value = "greeting", deterministic = false)
    @SqlType("varchar")
    public static Slice greeting() {
        return Slices.utf8Slice(System.getProperty("greeting") + " " + System.getenv("GREETED"));
    }
}
