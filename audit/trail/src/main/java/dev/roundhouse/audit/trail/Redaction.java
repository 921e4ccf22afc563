package dev.roundhouse.audit.trail;

import static dev.roundhouse.api.audit.Texts.cut;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Client;
import dev.roundhouse.api.audit.QueryRecord.Failure;
import dev.roundhouse.api.audit.QueryRecord.Offload;
import dev.roundhouse.api.audit.QueryRecord.Route;
import dev.roundhouse.api.audit.QueryRecord.Statement;
import dev.roundhouse.api.audit.Stamp;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a record fit to be shown and stored: of bounded size, and without credentials. */
public final class Redaction {
    private static final int MOST_SQL = 100_000;
    private static final int MOST_MESSAGE = 4000;
    private static final int MOST_NAME = 512;
    private static final int MOST_ITEMS = 64;
    private static final int MOST_TABLES = 256;
    private static final Pattern NAME_OR_LITERAL = Pattern.compile("\"[^\"]*+\"?|'[^']*+'?|\\b\\d[\\w.]*+");

    private Redaction() {}

    /** The trail does this to what it takes. A live query's record needs it before anyone sees or searches it. */
    public static QueryRecord of(QueryRecord raw) {
        QueryRecord record = bounded(raw);
        Statement statement = record.statement();
        CredentialMask mask = new CredentialMask();
        Offload offload = record.route().offload();
        String origin = offload == null ? null : offload.from();
        String sql = mask.apply(origin == null ? statement.sql() : withoutLiterals(statement.sql()));
        String prepared = statement.preparedSql() == null ? null : mask.apply(statement.preparedSql());
        if (prepared != null && CredentialMask.hasSecretParameter(prepared)) {
            sql = mask.applyToParameters(sql);
        }
        Map<String, String> properties = new TreeMap<>();
        statement.sessionProperties().forEach((name, value) -> properties.put(name, mask.applyToProperty(name, value)));
        List<String> tables = statement.tables().stream().map(mask::apply).toList();
        Failure failure = record.failure();
        if (failure != null && origin != null) {
            failure = new Failure(failure.name(), "See the record of query " + origin + ".");
        }
        return new QueryRecord(
                record.id(),
                record.outcome(),
                record.started(),
                record.ended(),
                record.client(),
                rewritten(record.route(), mask::applyToMessage),
                rewritten(statement, sql, prepared, tables, properties),
                failure == null ? null : new Failure(failure.name(), mask.applyToMessage(failure.message())),
                record.usage());
    }

    /** A translation renames columns and has its parameters filled in, so no name tells which value is a credential. */
    private static String withoutLiterals(String sql) {
        return NAME_OR_LITERAL.matcher(sql).replaceAll(found -> found.group().startsWith("\"") ? "$0" : "'***'");
    }

    static QueryRecord bounded(QueryRecord record) {
        Client client = record.client();
        Statement statement = record.statement();
        Failure failure = record.failure();
        Map<String, String> properties = new TreeMap<>();
        statement.sessionProperties().entrySet().stream()
                .limit(MOST_ITEMS)
                .forEach(entry -> properties.put(cut(entry.getKey(), MOST_NAME), cut(entry.getValue(), MOST_NAME)));
        String prepared = statement.preparedSql();
        return new QueryRecord(
                record.id(),
                record.outcome(),
                record.started(),
                record.ended(),
                new Client(
                        cut(client.user(), MOST_NAME),
                        client.verified(),
                        name(client.authenticatedUser()),
                        names(client.groups(), MOST_ITEMS),
                        name(client.address()),
                        name(client.source()),
                        names(
                                client.tags().stream()
                                        .filter(tag -> !Stamp.isStamp(tag))
                                        .toList(),
                                MOST_ITEMS)),
                rewritten(record.route(), reason -> cut(reason, MOST_MESSAGE)),
                rewritten(
                        statement,
                        cut(statement.sql(), MOST_SQL),
                        prepared == null ? null : cut(prepared, MOST_SQL),
                        statement.tables(),
                        properties),
                failure == null ? null : new Failure(failure.name(), cut(failure.message(), MOST_MESSAGE)),
                record.usage());
    }

    /** The reason may quote an error of Trino's, so it is treated as a message. */
    private static Route rewritten(Route route, UnaryOperator<String> reason) {
        Offload offload = route.offload();
        return new Route(
                name(route.router()),
                name(route.routerQueryId()),
                name(route.rule()),
                route.group(),
                route.cluster(),
                route.generation(),
                route.engine(),
                name(route.resourceGroup()),
                offload == null
                        ? null
                        : new Offload(
                                offload.reason() == null ? null : reason.apply(offload.reason()),
                                name(offload.to()),
                                name(offload.from())));
    }

    private static Statement rewritten(
            Statement statement,
            String sql,
            @Nullable String prepared,
            List<String> tables,
            Map<String, String> properties) {
        boolean same = sql.equals(statement.sql())
                && Objects.equals(prepared, statement.preparedSql())
                && properties.equals(statement.sessionProperties());
        return new Statement(
                sql,
                prepared,
                statement.altered() || !same,
                statement.type(),
                names(tables, MOST_TABLES),
                name(statement.catalog()),
                name(statement.schema()),
                name(statement.timeZone()),
                properties);
    }

    private static List<String> names(List<String> names, int most) {
        return names.stream().limit(most).map(name -> cut(name, MOST_NAME)).toList();
    }

    private static @Nullable String name(@Nullable String name) {
        return name == null ? null : cut(name, MOST_NAME);
    }
}
