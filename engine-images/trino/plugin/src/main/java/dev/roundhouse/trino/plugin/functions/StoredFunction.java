package dev.roundhouse.trino.plugin.functions;

import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;

/** A version of a SqlFunction that Trino has accepted. */
record StoredFunction(FunctionSettings settings, Definition definition, LanguageFunction function) {
    String signature() {
        return definition.name() + function.signatureToken();
    }

    SchemaFunctionName nameInTrino() {
        return new SchemaFunctionName(TrinoWiring.FUNCTION_SCHEMA, definition.name());
    }
}
