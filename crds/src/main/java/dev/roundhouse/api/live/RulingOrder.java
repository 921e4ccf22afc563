package dev.roundhouse.api.live;

import java.security.GeneralSecurityException;
import java.util.List;

/**
 * A router's order to a Spark driver not to run a statement before some replica has answered a {@link RulingQuestion}.
 * All three messages are sealed under {@link RouterIdentity#rulingKey}.
 *
 * @param routers the live ports of the replicas as HOST:PORT, to be tried in order. A name may have many addresses
 * @param backend the driver's name in the routing table, by which a replica finds the key
 * @param ticket what the router needs back in order to rule. It means nothing to the driver
 */
public record RulingOrder(List<String> routers, String backend, String ticket) {
    /** Comes with the statement, in URL-safe base64. It is absent if no rule depends on what the statement does. */
    public static final String HEADER = "X-Roundhouse-Ruling";

    /** Where to POST the question. The backend's name follows. */
    public static final String PATH_START = "/ruling/";

    public String toHeader(LiveChannel channel) {
        return channel.sealAsText(this);
    }

    public static RulingOrder fromHeader(String header, LiveChannel channel) throws GeneralSecurityException {
        return channel.openText(header, RulingOrder.class);
    }
}
