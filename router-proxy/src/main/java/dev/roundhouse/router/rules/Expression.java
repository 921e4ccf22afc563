package dev.roundhouse.router.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.RegexLiteralValidator;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A rule's CEL expression. No other class refers to CEL, so a router whose rules have none never loads it.
 *
 * <p>A fact that is not at hand is left unbound. CEL's logic then still gives true or false where the fact makes no
 * difference, as in {@code writes && user == 'ana'} for another user.
 */
final class Expression {
    private static final String IN_RANGE = "inRange";
    private static final int MAX_ITERATIONS = 10_000;
    private static final int MAX_REGEX_PROGRAM = 10_000;
    private static final Verdict FAILS = Verdict.fails("expression");
    private static final Cel CEL = environment();

    private final CelRuntime.Program program;

    Expression(String field, String text) {
        try {
            CelAbstractSyntaxTree tree = CelValidatorFactory.standardCelValidatorBuilder(CEL)
                    .addAstValidators(RegexLiteralValidator.INSTANCE)
                    .build()
                    .validate(CEL.compile(text, "expression").getAst())
                    .getAst();
            checkRanges(field, tree);
            program = CEL.createProgram(tree);
        } catch (CelValidationException e) {
            throw new InvalidManifestException(
                    field,
                    e.getErrors().stream()
                            .map(issue -> "line %s, column %s: %s"
                                    .formatted(
                                            issue.getSourceLocation().getLine(),
                                            issue.getSourceLocation().getColumn() + 1,
                                            issue.getMessage()))
                            .collect(joining("; ")));
        } catch (CelEvaluationException e) {
            throw new InvalidManifestException(field, String.valueOf(e.getMessage()));
        }
    }

    /** The statement is null if it is not analysed yet. */
    Verdict test(QueryFacts facts, @Nullable StatementFacts statement) {
        Variables variables = new Variables(facts, statement);
        String problem;
        try {
            if (program.eval(variables) instanceof Boolean holds) {
                return holds ? Verdict.HOLDS : FAILS;
            }
            problem = "it is neither true nor false";
        } catch (CelEvaluationException e) {
            problem = e.getMessage();
        }
        return variables.missing != null
                ? variables.missing
                : new Verdict(Verdict.Kind.ERROR, "its expression failed: " + problem);
    }

    private static Cel environment() {
        ListType texts = ListType.create(SimpleType.STRING);
        return CelFactory.plannerCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .comprehensionMaxIterations(MAX_ITERATIONS)
                        .maxRegexProgramSize(MAX_REGEX_PROGRAM)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addVar("user", SimpleType.STRING)
                .addVar("userGroups", texts)
                .addVar("roles", texts)
                .addVar("source", SimpleType.STRING)
                .addVar("clientTags", texts)
                .addVar("catalog", SimpleType.STRING)
                .addVar("schema", SimpleType.STRING)
                .addVar("clientAddress", SimpleType.STRING)
                .addVar("tables", texts)
                .addVar("statementType", SimpleType.STRING)
                .addVar("writes", SimpleType.BOOL)
                .addVar("sessionProperties", texts)
                .addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                        IN_RANGE,
                        CelOverloadDecl.newGlobalOverload(
                                IN_RANGE, SimpleType.BOOL, SimpleType.STRING, SimpleType.STRING)))
                .addFunctionBindings(CelFunctionBinding.from(IN_RANGE, String.class, String.class, Expression::inRange))
                .setResultType(SimpleType.BOOL)
                .build();
    }

    private static boolean inRange(String address, String range) {
        return AddressRanges.parse(IN_RANGE, List.of(range))
                .contains(AddressRanges.address(address).orElse(null));
    }

    private static void checkRanges(String field, CelAbstractSyntaxTree tree) {
        CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .map(CelNavigableExpr::expr)
                .filter(node -> node.callOrDefault().function().equals(IN_RANGE))
                .map(node -> node.call().args().getLast())
                .filter(range -> range.getKind() == CelExpr.ExprKind.Kind.CONSTANT)
                .forEach(range ->
                        AddressRanges.parse(field, List.of(range.constant().stringValue())));
    }

    private static final class Variables implements CelVariableResolver {
        private final QueryFacts facts;
        private final @Nullable StatementFacts statement;
        private @Nullable Verdict missing;

        Variables(QueryFacts facts, @Nullable StatementFacts statement) {
            this.facts = facts;
            this.statement = statement;
        }

        @Override
        public Optional<Object> find(String name) {
            return switch (name) {
                case "user" -> Optional.of(facts.user());
                case "userGroups" -> sorted(facts.groups());
                case "roles" -> sorted(facts.roles());
                case "source" -> Optional.of(facts.source());
                case "clientTags" -> sorted(facts.clientTags());
                case "catalog" -> Optional.of(facts.lowerCaseCatalog());
                case "schema" -> Optional.of(facts.lowerCaseSchema());
                case "clientAddress" -> Optional.of(print(facts.client()));
                case "tables" -> fromStatement(this::tables);
                case "statementType" ->
                    fromStatement(analysed -> Optional.of(analysed.type().name()));
                case "writes" -> fromStatement(analysed -> Optional.of(analysed.writes()));
                case "sessionProperties" -> fromStatement(analysed -> sorted(analysed.sessionProperties()));
                default -> Optional.empty();
            };
        }

        private Optional<Object> fromStatement(Function<StatementFacts.Analysed, Optional<Object>> fact) {
            return switch (statement) {
                case null -> unbound(Verdict.NEEDS_STATEMENT);
                case StatementFacts.Unanalysable unanalysable -> unbound(Verdict.unanalysable(unanalysable));
                case StatementFacts.Analysed analysed -> fact.apply(analysed);
            };
        }

        private Optional<Object> tables(StatementFacts.Analysed analysed) {
            for (TableName table : analysed.tables()) {
                if (!table.isExact()) {
                    return unbound(Verdict.mayReach(table));
                }
            }
            return sorted(analysed.tables());
        }

        private Optional<Object> unbound(Verdict reason) {
            missing = reason;
            return Optional.empty();
        }

        private static Optional<Object> sorted(Set<?> values) {
            return Optional.of(values.stream().map(Object::toString).sorted().toList());
        }

        private static String print(@Nullable InetAddress address) {
            return address == null
                    ? ""
                    : Splitter.on('%')
                            .splitToList(InetAddresses.toAddrString(address))
                            .getFirst();
        }
    }
}
