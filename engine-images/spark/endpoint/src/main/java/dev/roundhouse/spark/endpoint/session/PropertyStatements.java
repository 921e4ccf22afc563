package dev.roundhouse.spark.endpoint.session;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.client.Listing;
import dev.roundhouse.spark.endpoint.client.OwnStatement;
import dev.roundhouse.spark.endpoint.client.SessionChange;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.endpoint.text.Tokens;
import dev.roundhouse.spark.endpoint.text.Wildcards;
import dev.roundhouse.spark.guard.SqlGuard;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.internal.SQLConf$;
import scala.Option;

/** SET and RESET in Spark's forms, and SET SESSION, RESET SESSION and SHOW SESSION in Trino's. */
public record PropertyStatements(ClientSession session, PropertyRules rules, SqlGuard guard) {
    private static final String KEY_AND_VALUE = "key STRING, value STRING";

    public Optional<OwnStatement> recognise(String sql) {
        Tokens tokens = new Tokens(sql);
        if (tokens.accept("SET", "SESSION", "AUTHORIZATION") || tokens.accept("RESET", "SESSION", "AUTHORIZATION")) {
            throw new StatementException(
                    ErrorCode.NOT_SUPPORTED, "A session on a Spark cluster can't change its user.");
        }
        if (tokens.accept("SET", "SESSION")) {
            String name = String.join(".", tokens.expectDottedName());
            tokens.expect("=");
            String value =
                    tokens.string().or(tokens::number).or(tokens::name).orElseThrow(() -> tokens.expected("a value"));
            tokens.expectEnd();
            return Optional.of(set(name, value));
        }
        if (tokens.accept("RESET", "SESSION")) {
            String name = String.join(".", tokens.expectDottedName());
            tokens.expectEnd();
            return Optional.of(reset(Optional.of(name)));
        }
        if (tokens.accept("SHOW", "SESSION")) {
            String pattern = tokens.accept("LIKE") ? tokens.expectString() : "%";
            Wildcards names = Wildcards.ofLike(pattern, tokens.accept("ESCAPE") ? tokens.expectString() : "");
            tokens.expectEnd();
            return Optional.of(OwnStatement.describing(() -> showSession(names)));
        }
        if (tokens.accept("SET", "TIME", "ZONE", "LOCAL")) {
            // To Spark, local is the driver's zone.
            tokens.expectEnd();
            return Optional.of(reset(Optional.of(PropertyRules.TIME_ZONE)));
        }
        return tokens.accept("SET") || tokens.accept("RESET")
                ? recognise(guard.parse(session.spark(), sql))
                : Optional.empty();
    }

    private Optional<OwnStatement> recognise(LogicalPlan plan) {
        if (plan instanceof ResetCommand command) {
            return Optional.of(reset(optional(command.config())));
        }
        if (!(plan instanceof SetCommand command)) {
            return Optional.empty();
        }
        if (command.kv().isEmpty()) {
            return Optional.of(OwnStatement.describing(() -> show(session.propertyNames().stream())));
        }
        String name = command.kv().get()._1();
        return Optional.of(optional(command.kv().get()._2())
                .map(value -> set(name, value))
                .orElseGet(() -> OwnStatement.describing(() ->
                        show(name.equals("-v") ? showable() : Stream.of(requireShowable(rules.canonical(name)))))));
    }

    private OwnStatement set(String given, String value) {
        String name = rules.canonical(given);
        return new OwnStatement(SparkFacts.setting(name), () -> {
            session.set(name, value);
            Stream<SessionChange> otherSpellings = sentNames()
                    .filter(sent -> !sent.equals(name) && rules.canonical(sent).equals(name))
                    .map(SessionChange::reset);
            return Answer.Summary.ofChanges(
                    "SET SESSION",
                    Stream.concat(Stream.of(SessionChange.set(name, value)), otherSpellings)
                            .toList());
        });
    }

    /** Of all properties, if none is named. */
    private OwnStatement reset(Optional<String> given) {
        Optional<String> name = given.map(rules::canonical);
        return OwnStatement.changingSession(
                "RESET SESSION",
                () -> sentNames()
                        .filter(sent -> name.map(rules.canonical(sent)::equals).orElse(true))
                        .map(SessionChange::reset)
                        .toList());
    }

    private Stream<String> sentNames() {
        return session.request().properties().stream().map(Map.Entry::getKey).distinct();
    }

    private Answer show(Stream<String> names) {
        session.applyProperties();
        return Listing.of(
                KEY_AND_VALUE, names.filter(rules::mayShow).sorted().map(name -> Arrays.asList(name, value(name))));
    }

    private Answer showSession(Wildcards wanted) {
        Map<String, String> defaults = new TreeMap<>();
        showable()
                .filter(wanted::matches)
                .forEach(name -> defaults.put(
                        name,
                        OwnProperty.find(name).map(OwnProperty::defaultValue).orElseGet(() -> value(name))));
        session.applyProperties();
        return Listing.of(
                "Name STRING, Value STRING, Default STRING, Type STRING, Description STRING",
                defaults.entrySet().stream().map(property -> {
                    String name = property.getKey();
                    Optional<OwnProperty> own = OwnProperty.find(name);
                    return List.of(
                            name,
                            value(name),
                            property.getValue(),
                            own.map(OwnProperty::type).orElse("varchar"),
                            own.map(OwnProperty::description).orElseGet(() -> description(name)));
                }));
    }

    private Stream<String> showable() {
        return Stream.of(
                        Stream.of(OwnProperty.values()).map(OwnProperty::key),
                        SQLConf$.MODULE$.getConfigEntries().stream().map(entry -> entry.key()),
                        session.propertyNames().stream())
                .flatMap(names -> names)
                .distinct()
                .filter(rules::mayShow);
    }

    private String requireShowable(String name) {
        if (!rules.mayShow(name)) {
            throw new StatementException(
                    ErrorCode.PERMISSION_DENIED,
                    "SQL may not read " + name + ". SHOW SESSION lists the properties that it may.");
        }
        return name;
    }

    /** Empty for a property that has none. */
    private String value(String name) {
        return OwnProperty.find(name)
                .map(session::value)
                .orElseGet(() -> optional(session.spark().conf().getOption(name))
                        .filter(value -> !value.equals(ConfigEntry.UNDEFINED()))
                        .map(rules::shown)
                        .orElse(""));
    }

    private static String description(String name) {
        ConfigEntry<?> entry = SQLConf$.MODULE$.getConfigEntry(name);
        return entry == null ? "" : entry.doc();
    }

    private static Optional<String> optional(Option<String> option) {
        return option.isEmpty() ? Optional.empty() : Optional.ofNullable(option.get());
    }
}
