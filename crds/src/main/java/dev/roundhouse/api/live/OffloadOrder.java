package dev.roundhouse.api.live;

import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A router's leave to a Spark driver to run one user's statement on Trino. It and the {@link OffloadRequest}s are
 * sealed under {@link RouterIdentity#rulingKey}.
 *
 * @param routers see {@link RulingOrder}
 * @param backend see {@link RulingOrder}
 * @param refusal see {@link Offload}
 * @param catalogs see {@link Offload}
 * @param ticket tells any replica who the user is. It means nothing to the driver
 */
public record OffloadOrder(
        List<String> routers,
        String backend,
        String group,
        @Nullable String refusal,
        Map<String, String> catalogs,
        String ticket) {
    /** Comes with each statement while the cluster has an offload group. */
    public static final String HEADER = "X-Roundhouse-Offload";

    /** Where to POST a request. The backend's name follows. */
    public static final String PATH_START = "/offload/";

    public String toHeader(LiveChannel channel) {
        return channel.sealAsText(this);
    }

    public static OffloadOrder fromHeader(String header, LiveChannel channel) throws GeneralSecurityException {
        return channel.openText(header, OffloadOrder.class);
    }
}
