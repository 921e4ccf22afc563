package dev.roundhouse.trino.plugin.access;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.client.ErrorText;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory;
import io.trino.spi.security.SystemAccessControlFactory.SystemAccessControlContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes an instance of Trino's own file-based access control, which the server has on its class path. */
final class FileRules {
    private static final String FACTORY = "io.trino.plugin.base.security.FileBasedSystemAccessControl$Factory";
    private static final List<String> CALL = List.of("EXECUTE", "GRANT_EXECUTE");

    private FileRules() {}

    /** The message is for the author of the rules. */
    static final class RejectedException extends Exception {
        RejectedException(String message) {
            super(message);
        }
    }

    static SystemAccessControl of(String rules, SystemAccessControlContext context)
            throws IOException, RejectedException {
        String json = rules.replaceFirst("^\uFEFF", "");
        // First as they were written, so that an error counts the rules as their author does.
        build(json, context).shutdown();
        return build(withSqlFunctions(json), context);
    }

    /** Leaves it to the functions section alone who may call a SqlFunction. Without that section, everyone may. */
    private static String withSqlFunctions(String json) {
        Map<?, ?> written = Json.read(json, Map.class);
        Map<Object, Object> rules = new HashMap<>(written);
        if (rules.get("catalogs") instanceof List<?> theirs) {
            List<Object> catalogs = new ArrayList<>(theirs);
            catalogs.addFirst(Map.of("catalog", TrinoWiring.FUNCTION_CATALOG, "allow", "read-only"));
            rules.put("catalogs", catalogs);
        }
        rules.putIfAbsent(
                "functions",
                List.of(
                        Map.of("catalog", "system", "schema", "builtin", "privileges", CALL),
                        Map.of("catalog", TrinoWiring.FUNCTION_CATALOG, "privileges", CALL)));
        return Json.write(rules);
    }

    private static SystemAccessControl build(String json, SystemAccessControlContext context)
            throws IOException, RejectedException {
        ClassLoader server = SystemAccessControl.class.getClassLoader();
        Path file = Files.createTempFile("access-rules", ".json");
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(server)) {
            Files.writeString(file, json);
            return server.loadClass(FACTORY)
                    .asSubclass(SystemAccessControlFactory.class)
                    .getConstructor()
                    .newInstance()
                    .create(Map.of("security.config-file", file.toString()), context);
        } catch (ReflectiveOperationException e) {
            throw new RejectedException("This Trino lacks the file-based access control: " + e);
        } catch (RuntimeException e) {
            throw new RejectedException(explain(e));
        } finally {
            Files.delete(file);
        }
    }

    /** The parser's message says where the mistake is. What wraps it only tells of Guice and of the temporary file. */
    private static String explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !cause.getClass().getName().contains(".jackson.")) {
            cause = cause.getCause();
        }
        return ErrorText.brief(requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceAll("io\\.trino\\.plugin\\.base\\.security\\.|\\s*at \\[(Source|No location)[^\\]]*]", ""));
    }
}
