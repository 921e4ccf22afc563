package dev.roundhouse.trino.plugin.identity;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.QueryId;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.security.Identity;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemSecurityContext;
import java.security.Principal;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/** The two refusals of Trino's default access control, those that keep the operator's work its own, and the one that sends users to the router. */
public final class OperatorRules implements SystemAccessControl {
    private static final String CATALOG_ADVICE = "catalogs are managed through Catalog resources";

    private final String hiddenCatalog;

    private final RouterTrust routers;

    public OperatorRules(String hiddenCatalog, RouterTrust routers) {
        this.routers = routers;
        this.hiddenCatalog = hiddenCatalog;
    }

    @Override
    public void checkCanImpersonateUser(Identity identity, String userName) {
        AccessDeniedException.denyImpersonateUser(identity.getUser(), userName);
    }

    @Override
    public void checkCanWriteSystemInformation(Identity identity) {
        AccessDeniedException.denyWriteSystemInformationAccess();
    }

    @Override
    @SuppressWarnings("deprecation") // No other check sees the principal when the user name is the authenticated one.
    public void checkCanSetUser(Optional<Principal> principal, String userName) {
        if (userName.equals(OperatorPrincipal.USER) && !isOperator(principal)) {
            throw new AccessDeniedException("The user name " + userName + " is reserved");
        }
        if (!isLetIn(principal)) {
            throw new AccessDeniedException(
                    "This cluster takes requests only through a router that authenticates its users");
        }
    }

    @Override
    public void checkCanExecuteQuery(Identity identity, QueryId queryId) {
        if (isMonitor(identity)) {
            AccessDeniedException.denyExecuteQuery();
        }
    }

    @Override
    public void checkCanCreateCatalog(SystemSecurityContext context, String catalog) {
        if (!isOperator(context.getIdentity().getPrincipal())) {
            AccessDeniedException.denyCreateCatalog(catalog, CATALOG_ADVICE);
        }
    }

    @Override
    public void checkCanDropCatalog(SystemSecurityContext context, String catalog) {
        if (!isOperator(context.getIdentity().getPrincipal())) {
            AccessDeniedException.denyDropCatalog(catalog, CATALOG_ADVICE);
        }
    }

    @Override
    public boolean canAccessCatalog(SystemSecurityContext context, String catalog) {
        return !catalog.equals(hiddenCatalog);
    }

    /** The catalog of SqlFunctions is left out of lists. Trino asks about it alone before it lists its functions. */
    @Override
    public Set<String> filterCatalogs(SystemSecurityContext context, Set<String> catalogs) {
        return catalogs.stream()
                .filter(catalog -> canAccessCatalog(context, catalog))
                .filter(catalog -> catalogs.size() == 1 || !catalog.equals(TrinoWiring.FUNCTION_CATALOG))
                .collect(toSet());
    }

    @Override
    public void checkCanViewQueryOwnedBy(Identity identity, Identity owner) {
        if (!mayReach(identity, owner)) {
            AccessDeniedException.denyViewQuery();
        }
    }

    @Override
    public Collection<Identity> filterViewQueryOwnedBy(Identity identity, Collection<Identity> owners) {
        return owners.stream().filter(owner -> mayReach(identity, owner)).toList();
    }

    @Override
    public void checkCanKillQueryOwnedBy(Identity identity, Identity owner) {
        if (isMonitor(identity) || !mayReach(identity, owner)) {
            AccessDeniedException.denyKillQuery();
        }
    }

    /** A failed statement of the operator can quote a secret. A stored owner keeps only its principal's name. */
    private static boolean mayReach(Identity identity, Identity owner) {
        return !owner.getUser().equals(OperatorPrincipal.USER) || isOperator(identity.getPrincipal());
    }

    private boolean isLetIn(Optional<Principal> principal) {
        return !routers.isRequired()
                || isOperator(principal)
                || principal.filter(RouterPrincipal.class::isInstance).isPresent();
    }

    private static boolean isMonitor(Identity identity) {
        return identity.getUser().equals(RouterIdentity.MONITOR_USER);
    }

    private static boolean isOperator(Optional<Principal> principal) {
        return principal.filter(OperatorPrincipal.class::isInstance).isPresent();
    }
}
