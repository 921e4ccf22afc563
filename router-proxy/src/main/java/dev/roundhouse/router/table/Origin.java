package dev.roundhouse.router.table;

import com.google.common.net.HostAndPort;
import dev.roundhouse.api.router.ExternalCluster;

/** Where a coordinator listens. An IPv6 host keeps its brackets. */
public record Origin(boolean secure, String host, int port) {
    /** Throws {@link IllegalArgumentException} unless the URL is a scheme, a host and perhaps a port. */
    static Origin parse(String url) {
        if (!url.matches(ExternalCluster.URL_PATTERN)) {
            throw new IllegalArgumentException("must match " + ExternalCluster.URL_PATTERN);
        }
        boolean secure = url.startsWith("https:");
        HostAndPort authority =
                HostAndPort.fromString(url.substring(url.indexOf(':') + 1).replace("/", ""));
        int port = authority.getPortOrDefault(secure ? 443 : 80);
        if (port == 0) {
            throw new IllegalArgumentException("Port number out of range: " + authority);
        }
        return new Origin(secure, HostAndPort.fromHost(authority.getHost()).toString(), port);
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + host + ":" + port;
    }
}
