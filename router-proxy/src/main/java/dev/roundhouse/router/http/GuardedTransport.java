package dev.roundhouse.router.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ServerChannel;
import io.vertx.core.impl.transports.NioTransport;
import io.vertx.core.transport.Transport;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Gives every accepted connection a {@link ConnectionGuard}. Vert.x itself announces a connection only once its first
 * headers are in, too late to limit them. Each port has limits of its own, so that clients can't shut out the operator.
 */
public final class GuardedTransport extends NioTransport implements Transport {
    @Override
    public ChannelFactory<? extends ServerChannel> serverChannelFactory(boolean domainSocket) {
        ChannelFactory<? extends ServerChannel> factory = super.serverChannelFactory(domainSocket);
        return () -> {
            ServerChannel server = factory.newChannel();
            server.pipeline().addFirst(new Acceptor());
            return server;
        };
    }

    @Override
    public String name() {
        return "nio";
    }

    @Override
    public boolean available() {
        return true;
    }

    @Override
    public @Nullable Throwable unavailabilityCause() {
        return null;
    }

    @Override
    public NioTransport implementation() {
        return this;
    }

    private static final class Acceptor extends ChannelInboundHandlerAdapter {
        private final AtomicInteger connections = new AtomicInteger();
        private final MemoryBudget headers = new MemoryBudget(8 << 20, 16 << 20);

        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            ((Channel) accepted).pipeline().addFirst(new ConnectionGuard(connections, headers));
            context.fireChannelRead(accepted);
        }
    }
}
