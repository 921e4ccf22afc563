package dev.roundhouse.spark.endpoint.errors;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.roundhouse.api.live.SecretMask;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.guard.RefusedException;
import dev.roundhouse.spark.results.QueryFailedException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.trees.SQLQueryContext;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Turns what was thrown into what a user may read: Spark's words, without secrets, plans or stack traces. */
public final class Failures {
    private static final int MAX_MESSAGE_LENGTH = 8000;
    private static final Pattern TRACE_LINE =
            Pattern.compile("(?m)^(\\tat .*|\\t\\.\\.\\. \\d+ .*|Driver stacktrace:.*|JVM stacktrace:.*)\\R?");

    private final List<String> secrets;

    public Failures(Collection<String> secrets) {
        this.secrets = List.copyOf(secrets);
    }

    public String mask(String text) {
        return SecretMask.mask(text, secrets);
    }

    /** The text is the client's, to which a position is given only if it is what Spark parsed. */
    public Failure of(Throwable thrown, String sql) {
        List<Throwable> chain = chain(thrown);
        for (Throwable link : chain) {
            if (link instanceof StatementException own) {
                return Failure.of(own.code(), message(own));
            } else if (link instanceof RefusedException refused) {
                return Failure.of(ErrorCode.valueOf(refused.code().name()), message(refused));
            } else if (link instanceof CacheException cache) {
                return Failure.of(code(cache.kind()), message(cache));
            } else if (link instanceof StackOverflowError) {
                return Failure.of(ErrorCode.STACK_OVERFLOW, "The statement is nested too deeply.");
            }
        }
        ErrorCode byType = chain.stream()
                .flatMap(link -> SparkErrors.codeByType(link).stream())
                .findFirst()
                .orElse(ErrorCode.GENERIC_INTERNAL_ERROR);
        List<SparkThrowable> sparks = chain.stream()
                .filter(link -> link instanceof AnalysisException
                        || (link instanceof SparkThrowable spark && spark.getSqlState() != null))
                .map(SparkThrowable.class::cast)
                .toList();
        if (sparks.isEmpty()) {
            return Failure.of(byType, message(thrown));
        }
        // A write that fails for a bad value is the user's error, although Spark wraps it in one of its own.
        SparkThrowable telling = sparks.stream()
                .filter(spark -> SparkErrors.code(spark) != ErrorCode.GENERIC_INTERNAL_ERROR)
                .findFirst()
                .orElse(sparks.get(0));
        ErrorCode byState = SparkErrors.code(telling);
        ErrorCode code = byState == ErrorCode.GENERIC_INTERNAL_ERROR ? byType : byState;
        return new Failure(
                code,
                requireNonNullElse(telling.getSqlState(), code.sqlState()),
                message(thrown),
                location(telling, sql));
    }

    /** For an error of which only Spark's message is known. That may end with a plan, which is left out. */
    public Failure ofMessage(String message) {
        String words =
                TRACE_LINE.matcher(message.split(";\\R", 2)[0]).replaceAll("").strip();
        String shown = Ascii.truncate(mask(words), MAX_MESSAGE_LENGTH, "...");
        return Failure.of(SparkErrors.codeByMessage(shown), shown);
    }

    /** The message and those of its causes that add something. */
    public String message(Throwable thrown) {
        StringBuilder message = new StringBuilder();
        for (Throwable link : chain(thrown)) {
            String words = TRACE_LINE.matcher(words(link)).replaceAll("").strip();
            if (message.indexOf(words) < 0) {
                message.append(message.isEmpty() ? "" : "\nCaused by: ").append(words);
            }
        }
        return Ascii.truncate(mask(message.toString()), MAX_MESSAGE_LENGTH, "...");
    }

    /** For the log. */
    public String trace(Throwable thrown) {
        return mask(Throwables.getStackTraceAsString(thrown));
    }

    private static ErrorCode code(CacheException.Kind kind) {
        return switch (kind) {
            case INVALID -> ErrorCode.GENERIC_USER_ERROR;
            case NOT_SUPPORTED -> ErrorCode.NOT_SUPPORTED;
            case NOT_FOUND -> ErrorCode.NOT_FOUND;
            case ALREADY_EXISTS -> ErrorCode.ALREADY_EXISTS;
            case CONFLICT -> ErrorCode.TRANSACTION_CONFLICT;
            case UNAVAILABLE -> ErrorCode.GENERIC_INTERNAL_ERROR;
        };
    }

    private static List<Throwable> chain(Throwable thrown) {
        return Throwables.getCausalChain(thrown).stream()
                .filter(link -> link.getCause() == null || !isWrapper(link))
                .toList();
    }

    private static boolean isWrapper(Throwable link) {
        String message = requireNonNullElse(link.getMessage(), "");
        return link instanceof QueryFailedException
                || link instanceof ExecutionException
                || link instanceof CompletionException
                || message.startsWith("Job aborted due to stage failure")
                || message.startsWith("Exception thrown in awaitResult");
    }

    private static String words(Throwable link) {
        if (link instanceof AnalysisException analysis && !(link instanceof ParseException)) {
            return analysis.getSimpleMessage();
        }
        String message = link.getMessage();
        if (message == null) {
            return link.getClass().getSimpleName();
        }
        // Such a message can be a bare name, as that of an unknown host is.
        boolean bare = message.indexOf(' ') < 0;
        return bare ? link.getClass().getSimpleName() + ": " + message : message;
    }

    private static Failure.@Nullable Location location(SparkThrowable error, String sql) {
        if (error instanceof ParseException parse) {
            return parse.command().contains(sql) ? location(parse.line(), parse.startPosition()) : null;
        }
        for (QueryContext context : error.getQueryContext()) {
            if (context instanceof SQLQueryContext place && place.sqlText().contains(sql)) {
                return location(place.line(), place.startPosition());
            }
        }
        return null;
    }

    private static Failure.@Nullable Location location(Option<Object> line, Option<Object> offset) {
        return line.isEmpty() || offset.isEmpty()
                ? null
                : new Failure.Location((Integer) line.get(), (Integer) offset.get() + 1);
    }
}
