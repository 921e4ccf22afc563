package dev.roundhouse.trino.plugin.access;

import dev.roundhouse.trino.plugin.identity.RouterPrincipal;
import io.trino.spi.security.Identity;
import io.trino.spi.security.SystemSecurityContext;
import java.util.LinkedHashMap;

/**
 * Who asked each recent query. Trino rebuilds the owner of a view from a name, without the groups that a router vouched
 * for. Users could then shed a rule that restricts their group, by reading through a view of their own.
 */
final class Askers {
    /** A query needs its entry only until it has been analysed. */
    private static final int KEPT = 20_000;

    private final LinkedHashMap<String, Identity> byQuery = new LinkedHashMap<>();

    synchronized void note(String queryId, Identity asker) {
        if (!asker.getGroups().isEmpty() || RouterPrincipal.vouchesFor(asker) || OffloadGuard.isOffloaded(asker)) {
            byQuery.put(queryId, asker);
            if (byQuery.size() > KEPT) {
                byQuery.pollFirstEntry();
            }
        }
    }

    /** Who sent the query, whoever it acts as at this point. */
    synchronized Identity of(SystemSecurityContext context) {
        return byQuery.getOrDefault(context.getQueryId().toString(), context.getIdentity());
    }

    /** The context with the asker's whole identity, if it is for that user. */
    synchronized SystemSecurityContext completed(SystemSecurityContext context) {
        Identity asker = byQuery.get(context.getQueryId().toString());
        Identity given = context.getIdentity();
        return asker != null
                        && given.getPrincipal().isEmpty()
                        && asker.getUser().equals(given.getUser())
                ? new SystemSecurityContext(asker, context.getQueryId(), context.getQueryStart())
                : context;
    }
}
