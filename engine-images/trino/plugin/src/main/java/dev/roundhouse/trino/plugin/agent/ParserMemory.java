package dev.roundhouse.trino.plugin.agent;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;

/**
 * Trino's parser remembers each way of nesting that it has seen, for ever. Translations of Spark SQL nest in so many ways
 * that a few thousand unlike ones fill a gigabyte. Forgetting only slows the next parses.
 */
final class ParserMemory {
    private static final System.Logger LOG = System.getLogger(ParserMemory.class.getName());
    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final long BYTES_PER_STATE = 4096;
    private static final long MAX_STATES = Runtime.getRuntime().maxMemory() / 20 / BYTES_PER_STATE;

    private ParserMemory() {}

    /** The parser is no part of the SPI. All its instances share what they remember. */
    static Duration trim() {
        try {
            Class<?> type = ClassLoader.getSystemClassLoader().loadClass("io.trino.grammar.sql.SqlBaseParser");
            Object parser = type.getConstructors()[0].newInstance((Object) null);
            Object simulator = type.getMethod("getInterpreter").invoke(parser);
            long states = 0;
            for (Object decision : (Object[]) field(simulator, "decisionToDFA")) {
                states += ((Map<?, ?>) field(decision, "states")).size();
            }
            if (states > MAX_STATES) {
                simulator.getClass().getMethod("clearDFA").invoke(simulator);
                LOG.log(Level.INFO, "Cleared the cache of Trino's parser");
            }
            return INTERVAL;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The cache of Trino's parser can't be reached", e);
        }
    }

    private static Object field(Object holder, String name) throws ReflectiveOperationException {
        return holder.getClass().getField(name).get(holder);
    }
}
