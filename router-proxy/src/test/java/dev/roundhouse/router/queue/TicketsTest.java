package dev.roundhouse.router.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.router.protocol.QueryResults;
import dev.roundhouse.router.queue.Tickets.Ticket;
import java.time.Instant;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TicketsTest {
    private static final Ticket TICKET =
            new Ticket(QueryResults.newId(Instant.EPOCH), "[2001:db8:1111:2222:3333:4444:5555:6666]:9080", 0);

    private final Tickets tickets = new Tickets(new LiveChannel("secret"));

    @Property(seed = "6", tries = 100)
    void aPathIsPlainAndReadableOnlyWithTheSecret(@ForAll int misses) {
        Ticket ticket = new Ticket(TICKET.id(), TICKET.holder(), misses);
        String path = tickets.path(ticket);
        assertThat(path).matches("/queue/[-\\w]+");
        assertThat(tickets.read(path)).contains(ticket);
        assertThat(new Tickets(new LiveChannel("another")).read(path)).isEmpty();
    }

    @Property(seed = "7")
    void noEditNamesAnotherQueryOrReplica(
            @ForAll @IntRange(max = 1000) int place,
            @ForAll @IntRange(max = 2) int cut,
            @ForAll("tricks") String trick) {
        String path = tickets.path(TICKET);
        int at = place % path.length();
        String edited = path.substring(0, at) + trick + path.substring(Math.min(at + cut, path.length()));
        // The last character has bits to spare.
        assertThat(tickets.read(edited)).isIn(Optional.empty(), Optional.of(TICKET));
        if (!edited.startsWith(path.substring(0, path.length() - 1))) {
            assertThat(tickets.read(edited)).isEmpty();
        }
    }

    @Provide
    Arbitrary<String> tricks() {
        return Arbitraries.of("", "A", "b", "_", "/", "..", "%2f", "=", "é", "AAAA");
    }
}
