package dev.roundhouse.router.manifest;

import static dev.roundhouse.router.manifest.FieldCheck.require;

import dev.roundhouse.api.common.Resources;
import dev.roundhouse.api.router.Authentication;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.api.router.ServiceSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a spec as the CRD does: each field by its annotations, then the rules that span fields. */
public final class SpecCheck {
    private SpecCheck() {}

    public static QueryRouterSpec check(@Nullable QueryRouterSpec spec) {
        if (spec == null) {
            throw new InvalidManifestException("spec", "is required");
        }
        FieldCheck.check("spec", spec);
        checkAuthentication(spec.authentication());
        require(
                spec.tls() == null
                        || spec.tls().secretName() == null
                        || spec.tls().hosts() == null,
                "spec.tls",
                "hosts is only for a generated certificate, so not with secretName");
        checkRules(spec.rules());
        checkGroups(spec.groups());
        require(
                spec.service().loadBalancerSourceRanges().isEmpty()
                        || spec.service().type() == ServiceSpec.Type.LoadBalancer,
                "spec.service",
                "loadBalancerSourceRanges needs type LoadBalancer");
        checkRequest(spec.resources(), "memory");
        checkRequest(spec.resources(), "cpu");
        return spec;
    }

    /** An item goes by its name where it has one, which is easier to find in a file than an index. */
    static String item(String list, int index, @Nullable String name) {
        return list + "[" + (name == null || name.isEmpty() ? String.valueOf(index) : name) + "]";
    }

    private static void checkAuthentication(Authentication authentication) {
        String field = "spec.authentication";
        Authentication.Type type = authentication.type();
        require(
                (authentication.password() != null) == (type == Authentication.Type.Password),
                field,
                "password goes with type Password, and only with it");
        require(
                (authentication.jwt() != null) == (type == Authentication.Type.Jwt),
                field,
                "jwt goes with type Jwt, and only with it");
        List<Authentication.Impersonation> grants = authentication.impersonation();
        if (grants == null) {
            return;
        }
        require(type != Authentication.Type.None, field, "impersonation needs authentication");
        for (int i = 0; i < grants.size(); i++) {
            require(
                    grants.get(i).users() != null || grants.get(i).userGroups() != null,
                    item(field + ".impersonation", i, null),
                    "users or userGroups is required");
        }
    }

    private static void checkRules(List<Rule> rules) {
        Set<String> names = new HashSet<>();
        for (Rule rule : rules) {
            String field = "spec.rules[" + rule.name() + "]";
            require(names.add(rule.name()), field, "rule names must be unique");
            require(
                    (rule.route() == null) != (rule.deny() == null),
                    field,
                    "a rule needs exactly one of route and deny");
            require(
                    rule.route() != null || (rule.sessionProperties() == null && rule.rateLimit() == null),
                    field,
                    "only a rule that routes can have sessionProperties or a rateLimit");
            require(
                    rule.match() == null || FieldCheck.hasAnyField(rule.match()),
                    field + ".match",
                    "a match needs at least one field; leave it out to match every query");
        }
    }

    private static void checkGroups(List<GroupSpec> groups) {
        Set<String> names = new HashSet<>();
        for (GroupSpec group : groups) {
            String field = "spec.groups[" + group.name() + "]";
            require(names.add(group.name()), field, "group names must be unique");
            require(!group.fallback().contains(group.name()), field, "a group can't be its own fallback");
        }
    }

    private static void checkRequest(Resources resources, String name) {
        Quantity request = resources.requests().get(name);
        Quantity limit = resources.limits().get(name);
        require(
                request == null || limit == null || request.compareTo(limit) <= 0,
                "spec.resources",
                "requests." + name + " must not exceed limits." + name);
    }
}
