package dev.roundhouse.trino.plugin.functions;

import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.transaction.IsolationLevel;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The connector of the catalog that holds SqlFunctions. Workers get a query's functions with its plan. */
public final class FunctionConnectorFactory implements ConnectorFactory {
    private static final String ADVICE = "The functions of this catalog are managed through SqlFunction resources";

    private final FunctionStore store;

    public FunctionConnectorFactory(FunctionStore store) {
        this.store = store;
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public Connector create(String catalogName, Map<String, String> config, ConnectorContext context) {
        if (!catalogName.equals(TrinoWiring.FUNCTION_CATALOG)) {
            throw new IllegalArgumentException("The connector " + getName() + " is the operator's own");
        }
        return new FunctionConnector(store);
    }

    private enum Transaction implements ConnectorTransactionHandle {
        INSTANCE
    }

    private record FunctionConnector(FunctionStore store) implements Connector {
        @Override
        public ConnectorTransactionHandle beginTransaction(
                IsolationLevel isolation, boolean readOnly, boolean autoCommit) {
            return Transaction.INSTANCE;
        }

        /** Trino asks once for each transaction, which therefore sees one edition. */
        @Override
        public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction) {
            return new Metadata(store, store.editionFor(session));
        }

        @Override
        public void shutdown() {}
    }

    private record Metadata(FunctionStore store, FunctionStore.Edition edition) implements ConnectorMetadata {
        @Override
        public List<String> listSchemaNames(ConnectorSession session) {
            return List.of(TrinoWiring.FUNCTION_SCHEMA);
        }

        @Override
        public @Nullable ConnectorTableHandle getTableHandle(
                ConnectorSession session,
                SchemaTableName table,
                Optional<ConnectorTableVersion> start,
                Optional<ConnectorTableVersion> end) {
            return null;
        }

        @Override
        public Collection<LanguageFunction> listLanguageFunctions(ConnectorSession session, String schema) {
            return schema.equals(TrinoWiring.FUNCTION_SCHEMA)
                    ? edition.byName().values().stream().flatMap(List::stream).toList()
                    : List.of();
        }

        @Override
        public Collection<LanguageFunction> getLanguageFunctions(ConnectorSession session, SchemaFunctionName name) {
            return edition.byName().getOrDefault(name, List.of());
        }

        @Override
        public void createLanguageFunction(
                ConnectorSession session, SchemaFunctionName name, LanguageFunction function, boolean replace) {
            store.trialOf(session)
                    .orElseThrow(() -> new AccessDeniedException(ADVICE))
                    .created()
                    .complete(function);
        }

        @Override
        public void dropLanguageFunction(ConnectorSession session, SchemaFunctionName name, String signatureToken) {
            throw new AccessDeniedException(ADVICE);
        }
    }
}
