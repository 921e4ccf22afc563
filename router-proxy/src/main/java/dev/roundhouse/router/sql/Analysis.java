package dev.roundhouse.router.sql;

import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.rules.StatementFacts.Analysed;
import io.trino.sql.tree.Call;
import io.trino.sql.tree.Cast;
import io.trino.sql.tree.DescribeInput;
import io.trino.sql.tree.DescribeOutput;
import io.trino.sql.tree.Execute;
import io.trino.sql.tree.ExecuteImmediate;
import io.trino.sql.tree.Explain;
import io.trino.sql.tree.ExplainAnalyze;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GenericLiteral;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.Prepare;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.StringLiteral;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows one submission through its wrappers to the statement that will run. */
final class Analysis {
    private static final int MAX_WRAPPERS = 8;

    private final BoundedParser parser;
    private final SqlSession session;
    private final ParseBudget budget;
    private final References references;
    private final Targets targets;
    private int wrappers;
    private boolean followedText;

    Analysis(BoundedParser parser, ParseBudget budget, SqlSession session) {
        this.budget = budget;
        this.parser = parser;
        this.session = session;
        references = new References(session);
        targets = new Targets(session);
    }

    Analysed facts(String sql) {
        StatementType type = visit(parser.parse(sql, budget));
        boolean writes = StatementTypes.writes(type) || (type == StatementType.SELECT && references.passesThrough());
        return new Analysed(type, writes, references.tables(), references.properties());
    }

    /** Whether the facts depend on a string's contents or on a prepared statement. */
    boolean followedText() {
        return followedText;
    }

    Optional<String> killedQuery(String sql) {
        Statement outer = parser.parse(sql, budget);
        List<Expression> parameters = switch (outer) {
            case Execute execute -> execute.getParameters();
            case ExecuteImmediate execute -> execute.getParameters();
            default -> List.of();
        };
        Statement statement = outer instanceof Execute || outer instanceof ExecuteImmediate ? wrapped(outer) : outer;
        if (!(statement instanceof Call call) || !targets.killsQuery(call)) {
            return Optional.empty();
        }
        return call.getArguments().stream()
                .filter(argument -> argument.getName()
                        .map(name -> name.getCanonicalValue().equals("QUERY_ID"))
                        .orElse(true))
                .findFirst()
                .flatMap(argument -> text(argument.getValue(), parameters));
    }

    private static Optional<String> text(Expression expression, List<Expression> parameters) {
        return switch (expression) {
            case StringLiteral literal -> Optional.of(literal.getValue());
            case GenericLiteral literal -> Optional.of(literal.getValue());
            case Cast cast -> text(cast.getExpression(), parameters);
            case Parameter parameter
            when parameter.getId() < parameters.size() -> text(parameters.get(parameter.getId()), List.of());
            case FunctionCall call
            when call.getName().getSuffix().equals("concat") -> {
                List<String> parts = call.getArguments().stream()
                        .flatMap(part -> text(part.getValue(), parameters).stream())
                        .toList();
                yield parts.size() == call.getArguments().size()
                        ? Optional.of(String.join("", parts))
                        : Optional.empty();
            }
            default -> Optional.empty();
        };
    }

    private StatementType visit(Statement statement) {
        references.collect(statement);
        targets.of(statement).forEach(references::add);
        Statement inner = wrapped(statement);
        if (inner == null) {
            return StatementTypes.of(statement);
        }
        if (++wrappers > MAX_WRAPPERS) {
            throw new UnanalysableException("it wraps statements more than " + MAX_WRAPPERS + " deep");
        }
        StatementType innerType = visit(inner);
        return switch (statement) {
            case Execute _, ExecuteImmediate _, ExplainAnalyze _ -> innerType;
            default -> StatementTypes.of(statement);
        };
    }

    private @Nullable Statement wrapped(Statement statement) {
        return switch (statement) {
            case Explain explain -> explain.getStatement();
            case ExplainAnalyze explain -> explain.getStatement();
            case Prepare prepare -> prepare.getStatement();
            case Execute execute -> prepared(execute.getName());
            case ExecuteImmediate execute -> follow(execute.getStatement().getValue());
            case DescribeInput describe -> prepared(describe.getName());
            case DescribeOutput describe ->
                switch (describe.getTarget()) {
                    case DescribeOutput.Target.PreparedStatement target -> prepared(target.name());
                    case DescribeOutput.Target.InlineQuery target -> target.query();
                };
            default -> null;
        };
    }

    private Statement prepared(Identifier name) {
        return follow(PreparedStatements.find(name.getValue(), session.preparedStatements()));
    }

    private Statement follow(String sql) {
        followedText = true;
        return parser.parse(sql, budget);
    }
}
