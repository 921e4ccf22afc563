package dev.roundhouse.router.rules;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** IPv4 and IPv6 addresses and CIDR ranges. An IPv4-mapped address counts as IPv4, and no name is ever looked up. */
public final class AddressRanges {
    private static final int MAPPED_PREFIX = 96;
    private static final byte[] MAPPED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

    private final List<Range> ranges;

    private AddressRanges(List<Range> ranges) {
        this.ranges = ranges;
    }

    /** A bad range is an {@link InvalidManifestException} that names the field. */
    public static AddressRanges parse(String field, List<String> ranges) {
        return new AddressRanges(
                ranges.stream().map(range -> range(field, range)).toList());
    }

    /** Empty unless the text is an address literal, without a zone. */
    public static Optional<InetAddress> address(String text) {
        return !text.contains("%") && InetAddresses.isInetAddress(text)
                ? Optional.of(InetAddresses.forString(text))
                : Optional.empty();
    }

    public boolean contains(@Nullable InetAddress address) {
        if (address == null) {
            return false;
        }
        byte[] bytes = address.getAddress();
        if (bytes.length == 16 && Arrays.equals(bytes, 0, MAPPED.length, MAPPED, 0, MAPPED.length)) {
            bytes = Arrays.copyOfRange(bytes, MAPPED.length, 16);
        }
        for (Range range : ranges) {
            if (range.contains(bytes)) {
                return true;
            }
        }
        return false;
    }

    private static Range range(String field, String text) {
        List<String> parts = Splitter.on('/').limit(2).splitToList(text);
        byte[] network = address(parts.getFirst())
                .orElseThrow(() -> new InvalidManifestException(field, text + " is not an IP address or range"))
                .getAddress();
        int least = network.length == 4 && text.contains(":") ? MAPPED_PREFIX : 0;
        int most = least + network.length * Byte.SIZE;
        Integer prefix = parts.size() == 1 ? Integer.valueOf(most) : Ints.tryParse(parts.getLast());
        if (prefix == null || prefix < least || prefix > most) {
            throw new InvalidManifestException(
                    field, "the prefix length of " + text + " must be from " + least + " to " + most);
        }
        return new Range(network, prefix - least);
    }

    private static final class Range {
        private final byte[] network;
        private final int prefix;

        Range(byte[] network, int prefix) {
            this.network = network;
            this.prefix = prefix;
        }

        boolean contains(byte[] address) {
            int whole = prefix / Byte.SIZE;
            int rest = prefix % Byte.SIZE;
            return address.length == network.length
                    && Arrays.equals(address, 0, whole, network, 0, whole)
                    && (rest == 0 || ((address[whole] ^ network[whole]) & 0xff) >> (Byte.SIZE - rest) == 0);
        }
    }
}
