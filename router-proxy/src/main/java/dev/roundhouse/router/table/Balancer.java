package dev.roundhouse.router.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Orders the ready clusters of one group, best first: for each query, the next one takes its turn. */
final class Balancer {
    private final List<Backend> members;
    private final AtomicInteger turn = new AtomicInteger();

    Balancer(List<Backend> members) {
        this.members = List.copyOf(members);
    }

    List<Backend> order() {
        List<Backend> ready = new ArrayList<>(members);
        ready.removeIf(backend -> !backend.ready());
        if (ready.size() > 1) {
            Collections.rotate(ready, -Math.floorMod(turn.getAndIncrement(), ready.size()));
        }
        return ready;
    }
}
