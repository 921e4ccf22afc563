package dev.roundhouse.router;

import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import java.util.function.IntSupplier;

/** Like a Service: a new connection goes to the replica that is in it now, and stays there. */
final class KubeProxy {
    private KubeProxy() {}

    /** Returns its port. */
    static int start(Vertx vertx, IntSupplier portInService) {
        NetClient client = vertx.createNetClient();
        return vertx.createNetServer()
                .connectHandler(downstream -> {
                    downstream.pause();
                    client.connect(portInService.getAsInt(), "127.0.0.1")
                            .onFailure(_ -> downstream.close())
                            .onSuccess(upstream -> {
                                downstream.pipeTo(upstream);
                                upstream.pipeTo(downstream);
                            });
                })
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }
}
