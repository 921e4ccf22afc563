package dev.roundhouse.operator.trino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.live.AccessSettings;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.live.TrinoSettings.LastGood;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.resourcegroups.ResourceGroupsCheck;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import dev.roundhouse.operator.catalog.CatalogValues;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.live.StoredSettings;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Works out a generation's live settings, and stores them where its coordinator finds them when it starts. */
final class SettingsKeeper {
    /** A Secret holds 1 MiB. */
    private static final int MAX_BYTES = 1000 << 10;

    private final Blueprint blueprint;
    private final Surroundings around;
    private final String sharedSecret;
    private Optional<TrinoSettings> stored;

    SettingsKeeper(Blueprint blueprint, Surroundings around, String sharedSecret) {
        this.blueprint = blueprint;
        this.around = around;
        this.sharedSecret = sharedSecret;
        stored = StoredSettings.read(around.children(), blueprint.settingsName(), TrinoSettings.class);
    }

    static AccessSettings access(TrinoClusterSpec spec) {
        JsonNode rules = spec.accessControl();
        return rules == null ? AccessSettings.NONE : new AccessSettings(Digests.of(rules), rules.toString());
    }

    static ResourceGroups resourceGroups(TrinoClusterSpec spec) {
        return requireNonNullElse(spec.resourceGroups(), ResourceGroups.DEFAULT);
    }

    Optional<TrinoSettings> stored() {
        return stored;
    }

    /** Resource groups with a mistake are never stored, so a coordinator that restarts finds the last good ones. */
    void store(Optional<TrinoReport> report, List<Problem> problems) {
        TrinoClusterSpec spec = blueprint.cluster().getSpec();
        Surroundings.ForGroup asked = around.forGroup().apply(blueprint.group());
        Optional<TrinoSettings> before = stored.or(this::inherited);
        Optional<String> mistake = ResourceGroupsCheck.problem(
                resourceGroups(spec), Integer.parseInt(blueprint.template().version()));
        if (mistake.isPresent()) {
            problems.add(new Problem(
                    GenerationState.INVALID_GROUPS, "The resource groups are not applied", "spec." + mistake.get()));
            if (before.isEmpty()) {
                return;
            }
        }
        ResourceGroups groups =
                mistake.isEmpty() ? resourceGroups(spec) : before.orElseThrow().resourceGroups();
        List<CatalogSettings> catalogs = asked.catalogs()
                .settings(sharedSecret, before.map(TrinoSettings::catalogs).orElse(List.of()));
        List<FunctionSettings> functions =
                asked.functions().settings(before.map(TrinoSettings::functions).orElse(List.of()));
        AccessSettings access = access(spec);
        LastGood all = before.map(found -> LastGoodVersions.of(catalogs, functions, access, found, report))
                .orElse(LastGood.NONE);
        LastGood lastGood = all.equals(LastGood.NONE)
                        || Json.write(List.of(catalogs, functions, access, groups, all))
                                        .getBytes(UTF_8)
                                        .length
                                <= MAX_BYTES
                ? all
                : new LastGood(List.of(), List.of(), all.access());
        TrinoSettings revised = StoredSettings.revise(
                stored,
                revision -> new TrinoSettings(
                        revision, catalogs, functions, access, groups, asked.routerRequired(), lastGood),
                around.clock());
        around.children().apply(StoredSettings.secret(blueprint.metadata(blueprint.settingsName()), revised));
        stored = Optional.of(revised);
    }

    /** A new generation goes on from the latest settings of any other, so that a rejected edit or a lost Secret costs it nothing. */
    private Optional<TrinoSettings> inherited() {
        return around.children().list(Secret.class).stream()
                .filter(secret -> Blueprint.isSettings(secret) && secret.hasOwnerReferenceFor(blueprint.cluster()))
                .flatMap(secret ->
                        StoredSettings.read(
                                around.children(), secret.getMetadata().getName(), TrinoSettings.class)
                                .stream())
                .max(Comparator.comparing(TrinoSettings::revision))
                .map(other -> new TrinoSettings(
                        0,
                        rekeyed(other.catalogs()),
                        other.functions(),
                        other.access(),
                        other.resourceGroups(),
                        other.routerRequired(),
                        new LastGood(
                                rekeyed(other.lastGood().catalogs()),
                                other.lastGood().functions(),
                                other.lastGood().access())));
    }

    private List<CatalogSettings> rekeyed(List<CatalogSettings> catalogs) {
        return catalogs.stream()
                .map(catalog -> CatalogValues.settings(
                        catalog.name(),
                        catalog.connector(),
                        catalog.properties(),
                        catalog.secretProperties(),
                        sharedSecret))
                .toList();
    }
}
