package dev.roundhouse.router.protocol;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.RulingOrder;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.MultiMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks a statement as ruled on for Spark.
 *
 * @param ticket absent if the driver need not ask for a ruling
 * @param routers where the driver can ask, and offload
 */
public record SparkPass(@Nullable String ticket, List<String> routers) {
    void tell(Backend backend, ClusterRequest statement, MultiMap headers) {
        LiveChannel channel = requireNonNull(backend.rulings());
        if (ticket != null) {
            headers.set(RulingOrder.HEADER, new RulingOrder(routers, backend.name(), ticket).toHeader(channel));
        }
        Offload offload = backend.offload();
        if (offload != null) {
            String user = Json.write(OffloadTicket.of(statement, offload));
            headers.set(
                    OffloadOrder.HEADER,
                    new OffloadOrder(
                                    routers,
                                    backend.name(),
                                    offload.group(),
                                    offload.refusal(),
                                    offload.catalogs(),
                                    user)
                            .toHeader(channel));
        }
    }
}
