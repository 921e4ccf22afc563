package dev.roundhouse.operator.tls;

import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.UserSecrets;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;

/** Keeps generated certificates. One whose Secret is deleted or edited comes back as it was, as clients trust it. */
public final class Certificates {
    private final Clock clock;
    private final ConcurrentMap<String, GeneratedCertificate> remembered = Memos.create();

    public Certificates(Clock clock) {
        this.clock = clock;
    }

    /** The certificate for the Secret with this metadata, which the caller then applies. */
    public GeneratedCertificate certificateFor(ObjectMeta metadata, List<String> hosts, Children children) {
        String id = metadata.getOwnerReferences().getFirst().getUid() + "/" + metadata.getName();
        Map<String, String> stored = Optional.ofNullable(remembered.get(id))
                .map(GeneratedCertificate::values)
                .or(() -> children.get(Secret.class, metadata.getName()).map(UserSecrets::values))
                .orElse(Map.of());
        GeneratedCertificate certificate = GeneratedCertificate.renew(stored, hosts, clock.instant());
        remembered.put(id, certificate);
        return certificate;
    }
}
