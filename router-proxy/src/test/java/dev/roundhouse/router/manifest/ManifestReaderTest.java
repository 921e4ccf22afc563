package dev.roundhouse.router.manifest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.router.Manifests;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestReaderTest {
    private static final String RULES = "rules: [{name: all, route: adhoc}]\n";
    private static final String MINIMAL = Manifests.withSpec(RULES);

    @Test
    void readsTheExampleHoweverItIsSaved() throws IOException {
        String example = example();
        QueryRouterSpec clean = read(example);
        assertThat(clean.rules())
                .extracting(Rule::name)
                .containsExactly("protect-payroll", "bi-reads-only", "bi", "analysts");
        assertThat(read("\uFEFF" + example.replace("\n", "\r\n"))).isEqualTo(clean);
        assertThat(ManifestReader.read(example.getBytes(UTF_16))).isEqualTo(clean);
    }

    @Test
    void passesOverOtherDocuments() {
        assertThat(read("---\nkind: Catalog\nspec: {connector: tpch}\n---\n" + MINIMAL + "---\n"))
                .isEqualTo(read(MINIMAL));
    }

    @Test
    void readsWhatKubectlPrints() {
        String printed = MINIMAL.replace("metadata: {name: router}", """
                metadata:
                  name: router
                  namespace: default
                  creationTimestamp: 2026-01-01T00:00:00Z
                  generation: 3
                  resourceVersion: "12"
                  labels: {team: data}
                  managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {}}}]
                status: {observedGeneration: 3, conditions: [{type: Ready, status: "True"}]}""");
        assertThat(read(printed)).isEqualTo(read(MINIMAL));
        assertThat(read("apiVersion: v1\nkind: List\nitems:\n-\n" + printed.indent(2)))
                .isEqualTo(read(MINIMAL));
    }

    @Test
    void resolvesAliases() {
        QueryRouterSpec spec = Manifests.spec("""
                rules:
                  - {name: a, match: {users: [&boss ana]}, route: adhoc}
                  - {name: b, match: {users: [*boss]}, route: adhoc}
                """);
        assertThat(spec.rules().getLast().match().users()).containsExactly("ana");
    }

    @Test
    void acceptsSettingsForPods() {
        QueryRouterSpec spec = Manifests.spec(RULES + """
                resources: {requests: {cpu: 0.5, memory: 256Mi}, limits: {cpu: 1, memory: 1Gi}}
                placement: {tolerations: [{key: spot, operator: Exists}]}
                podTemplate: {metadata: {labels: {a: b}}}
                """);
        assertThat(spec.resources().limits()).containsEntry("memory", new Quantity("1Gi"));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("", "exactly one document of kind QueryRouter, and holds 0"),
                arguments(MINIMAL + "---\n" + MINIMAL, "and holds 2"),
                arguments(MINIMAL.replace("v1alpha1", "v2"), "apiVersion: must be roundhouse.dev/v1alpha1"),
                arguments(MINIMAL.replace("name: router", "nmae: router"), "metadata.nmae: unknown field"),
                arguments(MINIMAL.replace("{name: router}", "{}"), "metadata.name: is required"),
                arguments(MINIMAL.replace("name: router", "name: Router"), Api.NAME_MESSAGE),
                arguments(MINIMAL.substring(0, MINIMAL.indexOf("spec:")), "spec: is required"),
                arguments(MINIMAL.replace("authentication: {type: None}", ""), "spec.authentication: is required"),
                arguments(MINIMAL.replace("None", "Nope"), "spec.authentication.type: must be one of [None"),
                arguments(MINIMAL + "\tport: 1", "line 7, column 1"),
                rules("[]", "spec.rules: must have at least 1 item"),
                rules("all", "spec.rules: must be a list"),
                rules("[~]", "spec.rules[0]: has no value"),
                rules("[{~: a}]", "line 6: a field has no name"),
                rules("[{name: !!int a}]", "a value does not fit its tag"),
                rules("&a [*a]", "an anchor contains its own alias"),
                rules("[{route: a}]", "spec.rules[0].name: is required"),
                rules("[{name: a}]", "spec.rules[a]: a rule needs exactly one of route and deny"),
                rules("[{name: a, route: b, deny: c}]", "spec.rules[a]: a rule needs exactly one of route and deny"),
                rules("[{name: a, route: b, route: c}]", "duplicate key route"),
                rules("[{name: a, route: B}]", "spec.rules[a].route: must match"),
                rules("[{name: a, deny: ''}]", "spec.rules[a].deny: must have at least 1 character"),
                rules("[{name: a, deny: true}]", "spec.rules[a].deny: must be text"),
                rules("[{name: a, route: b}, {name: a, route: c}]", "spec.rules[a]: rule names must be unique"),
                rules(
                        "[{name: a, route: b, match: {user: [x]}}]",
                        "spec.rules[a].match.user: unknown field; the fields here are catalogs,"),
                rules(
                        "[{name: a, route: b, match: {users: []}}]",
                        "spec.rules[a].match.users: must have at least 1 item"),
                rules("[{name: a, route: b, match: {users: }}]", "spec.rules[a].match.users: has no value"),
                rules("[{name: a, route: b, match: {users: [007]}}]", "spec.rules[a].match.users[0]: must be text"),
                rules("[{name: a, route: b, match: {users: x}}]", "spec.rules[a].match.users: must be a list"),
                rules(
                        "[{name: a, route: b, match: {}}]",
                        "spec.rules[a].match: a match needs at least one field; leave it out to match every query"),
                rules(
                        "[{name: a, deny: b, rateLimit: {queriesPerMinute: 1}}]",
                        "spec.rules[a]: only a rule that routes can have sessionProperties or a rateLimit"),
                rules(
                        "[{name: a, route: b, rateLimit: {burst: 1}}]",
                        "spec.rules[a].rateLimit.queriesPerMinute: is required"),
                rules(
                        "[{name: a, route: b, sessionProperties: {c: 1}}]",
                        "spec.rules[a].sessionProperties.c: must be text"),
                rules(
                        "[{name: a, route: b, sessionProperties: {c: true}}]",
                        "spec.rules[a].sessionProperties.c: must be text"),
                rules(
                        "[{name: a, route: b, sessionProperties: {c: }}]",
                        "spec.rules[a].sessionProperties.c: has no value"),
                rules("[{name: a, route: b, match: {tables: [hr.pay]}}]", "spec.rules[a].match.tables[0]: must match"),
                rules(
                        "[{name: a, route: b, match: {writes: 'true'}}]",
                        "spec.rules[a].match.writes: must be true or false"),
                rules(
                        "[{name: a, route: b, match: {statementTypes: [select]}}]",
                        "spec.rules[a].match.statementTypes[0]: must be one of [SELECT,"),
                authentication("Password", "password goes with type Password, and only with it"),
                authentication("Jwt", "jwt goes with type Jwt, and only with it"),
                authentication(
                        "None, impersonation: [{users: [a], mayActAs: [b]}]", "impersonation needs authentication"),
                authentication(
                        "Password, password: {secretName: a}, impersonation: [{mayActAs: [b]}]",
                        "impersonation[0]: users or userGroups is required"),
                field(
                        "tls: {secretName: a, hosts: [b]}",
                        "spec.tls: hosts is only for a generated certificate, so not with secretName"),
                field("trustedProxies: [ingress]", "spec.trustedProxies[0]: must match"),
                field("port: 0", "spec.port: must be at least 1"),
                field("port: 65536", "spec.port: must be at most 65535"),
                field("port: 80.5", "spec.port: must be a whole number"),
                field("port: '80'", "spec.port: must be a whole number"),
                field("groups: [{name: a}, {name: a}]", "spec.groups[a]: group names must be unique"),
                field("groups: [{name: a, fallback: [a]}]", "spec.groups[a]: a group can't be its own fallback"),
                field("groups: [{name: a, fallback: [B]}]", "spec.groups[a].fallback[0]: must match"),
                field("groups: [{name: " + "a".repeat(64) + "}]", ".name: must have at most 63 character"),
                field("groups: [{name: a, external: [{name: b}]}]", "spec.groups[a].external[b].url: is required"),
                field(
                        "groups: [{name: a, external: [{name: b, url: 'http://b/v1'}]}]",
                        "spec.groups[a].external[b].url: must match"),
                field("ingress: {className: a}", "spec.ingress.host: is required"),
                field(
                        "service: {loadBalancerSourceRanges: [10.0.0.0/8]}",
                        "loadBalancerSourceRanges needs type LoadBalancer"),
                field("placement: {tolerations: [{kye: a}]}", "spec.placement.tolerations[0].kye: unknown field"),
                field("resources: {limits: {memory: 1GB}}", "spec.resources.limits.memory: must match"),
                field(
                        "resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}",
                        "requests.memory must not exceed limits.memory"),
                field(
                        "resources: {requests: {cpu: 2}, limits: {cpu: 500m}}",
                        "requests.cpu must not exceed limits.cpu"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void namesTheMistake(String manifest, String message) {
        assertThatThrownBy(() -> read(manifest))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageContaining(message);
    }

    /** The CRD's CEL rules are written out again in Java, and this notices one that is left out. */
    @Test
    void everyValidationRuleHasAMistake() {
        List<String> covered =
                mistakes().map(mistake -> (String) mistake.get()[1]).toList();
        assertThat(validationRules(QueryRouterSpec.class).map(ValidationRule::message))
                .isNotEmpty()
                .allSatisfy(message -> assertThat(covered).as(message).anyMatch(text -> text.endsWith(message)));
    }

    @Property(seed = "3", tries = 500)
    void aTypoLoadsOrIsExplained(@ForAll @IntRange(max = 10_000) int place, @ForAll("typos") String typo)
            throws IOException {
        String example = example();
        int at = place % example.length();
        try {
            assertThat(read(example.substring(0, at) + typo + example.substring(at + 1))
                            .rules())
                    .isNotEmpty();
        } catch (InvalidManifestException e) {
            assertThat(e.getMessage()).doesNotContain("java.", "dev.roundhouse", "Exception");
        }
    }

    @Provide
    Arbitrary<String> typos() {
        return Arbitraries.strings().withChars("x1 :-[]{},\"'*&!#?~\n\t").ofMaxLength(2);
    }

    private static Stream<ValidationRule> validationRules(Type type) {
        if (type instanceof ParameterizedType container) {
            return Stream.of(container.getActualTypeArguments()).flatMap(ManifestReaderTest::validationRules);
        }
        if (!(type instanceof Class<?> record) || !record.isRecord()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(record.getAnnotationsByType(ValidationRule.class)),
                Stream.of(record.getRecordComponents())
                        .flatMap(component -> Stream.concat(
                                Stream.of(component.getAccessor().getAnnotationsByType(ValidationRule.class)),
                                validationRules(component.getGenericType()))));
    }

    private static Arguments rules(String rules, String message) {
        return arguments(Manifests.withSpec("rules: " + rules), message);
    }

    private static Arguments authentication(String type, String message) {
        return arguments(MINIMAL.replace("None", type), message);
    }

    private static Arguments field(String field, String message) {
        return arguments(Manifests.withSpec(RULES + field), message);
    }

    private static String example() throws IOException {
        return Files.readString(Path.of(System.getProperty("roundhouse.root"), "examples/router.yaml"));
    }

    private static QueryRouterSpec read(String manifest) {
        return ManifestReader.read(manifest.getBytes(UTF_8));
    }
}
