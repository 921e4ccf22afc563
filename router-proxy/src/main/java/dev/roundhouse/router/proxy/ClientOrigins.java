package dev.roundhouse.router.proxy;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds where a request comes from. Forwarding headers count only as far as trusted proxies wrote them. */
final class ClientOrigins {
    private static final Splitter ITEMS = Splitter.on(',').trimResults().omitEmptyStrings();
    private static final Pattern AUTHORITY = Pattern.compile("([-A-Za-z0-9._]+|\\[[0-9A-Fa-f:.]+\\])(:[0-9]{1,5})?");
    private static final int MAX_AUTHORITY_LENGTH = 260;

    private ClientOrigins() {}

    static ClientOrigin of(HttpServerRequest request, Routes routes) {
        var authority = request.authority();
        if (authority == null || authority.host().isEmpty() || authority.host().length() > MAX_AUTHORITY_LENGTH) {
            throw new HttpRefusal(400, "The request needs a valid Host header.");
        }
        String address = request.remoteAddress().hostAddress();
        ClientOrigin direct = new ClientOrigin(
                request.isSSL() || routes.isSecureHost(authority.host()) ? "https" : "http",
                authority.toString(),
                address.indexOf('%') < 0 ? address : address.substring(0, address.indexOf('%')));
        if (routes.spec().trustedProxies().isEmpty()) {
            return direct;
        }
        ClientOrigin origin = behindProxies(direct, request.headers(), routes::isTrustedProxy);
        // Clients send their credentials with every poll.
        return routes.spec().authenticates() ? new ClientOrigin("https", origin.authority(), origin.address()) : origin;
    }

    static ClientOrigin behindProxies(ClientOrigin direct, MultiMap headers, Predicate<InetAddress> trusted) {
        InetAddress address = InetAddresses.forString(direct.address());
        if (!trusted.test(address)) {
            return direct;
        }
        for (String hop : items(headers, "X-Forwarded-For").reversed()) {
            address = address(hop);
            if (!trusted.test(address)) {
                break;
            }
        }
        String scheme = first(headers, "X-Forwarded-Proto", direct.scheme()).toLowerCase(Locale.ROOT);
        String authority = first(headers, "X-Forwarded-Host", direct.authority());
        String usualPort = scheme.equals("https") ? "443" : "80";
        String port = first(headers, "X-Forwarded-Port", usualPort);
        if (!port.equals(usualPort) && authority.lastIndexOf(':') <= authority.lastIndexOf(']')) {
            authority += ":" + port;
        }
        if (!(scheme.equals("http") || scheme.equals("https"))
                || authority.length() > MAX_AUTHORITY_LENGTH
                || !AUTHORITY.matcher(authority).matches()) {
            throw new HttpRefusal(400, "X-Forwarded-Proto, X-Forwarded-Host and X-Forwarded-Port make no valid URL.");
        }
        return new ClientOrigin(scheme, authority, InetAddresses.toAddrString(address));
    }

    /** Passing over a hop that can't be read would give the client the address of a proxy. */
    private static InetAddress address(String hop) {
        try {
            String host = HostAndPort.fromString(hop).getHost();
            return InetAddresses.forString(Splitter.on('%').splitToList(host).getFirst());
        } catch (IllegalArgumentException e) {
            throw new HttpRefusal(400, "X-Forwarded-For holds something other than an address.");
        }
    }

    /** The first is what the client used. A client that forges it gets wrong URLs, and nothing else. */
    private static String first(MultiMap headers, String name, String absent) {
        List<String> items = items(headers, name);
        return items.isEmpty() ? absent : items.getFirst();
    }

    private static List<String> items(MultiMap headers, String name) {
        return headers.getAll(name).stream().flatMap(ITEMS::splitToStream).toList();
    }
}
