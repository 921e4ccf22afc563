package dev.roundhouse.operator.live;

import com.google.common.net.HostAndPort;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Settings;
import dev.roundhouse.operator.kube.Pods;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.URI;
import java.util.Optional;

/** A running container that the operator pushes settings to, and what it is to be told. Equal while nothing is new. */
public record Peer(Address address, Message message) {
    /**
     * Where a container listens.
     *
     * @param id differs after a restart, so that no report outlives the process that made it
     */
    public record Address(String id, URI uri, String sharedSecret) {
        public static Optional<Address> of(Pod pod, String container, String sharedSecret) {
            return Pods.running(pod, container)
                    .map(status -> new Address(
                            pod.getMetadata().getUid() + "/" + status.getRestartCount(),
                            URI.create("http://"
                                    + HostAndPort.fromParts(pod.getStatus().getPodIP(), LiveChannel.PORT)
                                    + LiveChannel.PATH),
                            sharedSecret));
        }

        @Override
        public String toString() {
            return uri.toString();
        }
    }

    public interface Message {
        Settings settings();

        /** The request to seal. Settings can be large, so they go only to a peer that lacks them. */
        Record request(boolean withSettings);
    }
}
