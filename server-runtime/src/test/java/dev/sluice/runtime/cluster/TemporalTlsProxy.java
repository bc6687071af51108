package dev.sluice.runtime.cluster;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.HandlerRegistry;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A loopback proxy that protects Temporal as a hosted one does, with TLS, a client certificate and an API key. */
final class TemporalTlsProxy implements AutoCloseable {
    static final String API_KEY = "temporal-s3cret-planted";

    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final ManagedChannel temporal;
    private final Server server;

    private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] value) {
            return new ByteArrayInputStream(value);
        }

        @Override
        public byte[] parse(InputStream stream) {
            try {
                return stream.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    TemporalTlsProxy(String temporalAddress, TestCertificateAuthority authority) throws IOException {
        temporal =
                ManagedChannelBuilder.forTarget(temporalAddress).usePlaintext().build();
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .sslContext(GrpcSslContexts.forServer(
                                authority.certificate("server").toFile(),
                                authority.key("server").toFile())
                        .trustManager(authority.certificate("ca").toFile())
                        .clientAuth(ClientAuth.REQUIRE)
                        .build())
                .fallbackHandlerRegistry(new HandlerRegistry() {
                    @Override
                    public ServerMethodDefinition<?, ?> lookupMethod(String name, String host) {
                        return ServerMethodDefinition.create(
                                MethodDescriptor.newBuilder(new Bytes(), new Bytes())
                                        .setType(MethodDescriptor.MethodType.UNARY)
                                        .setFullMethodName(name)
                                        .build(),
                                TemporalTlsProxy.this::take);
                    }
                })
                .build()
                .start();
    }

    String address() {
        return "127.0.0.1:" + server.getPort();
    }

    @Override
    public void close() {
        server.shutdownNow();
        temporal.shutdownNow();
    }

    private ServerCall.Listener<byte[]> take(ServerCall<byte[], byte[]> call, Metadata headers) {
        if (!("Bearer " + API_KEY).equals(headers.get(AUTHORIZATION))) {
            call.close(Status.UNAUTHENTICATED, new Metadata());
            return new ServerCall.Listener<>() {};
        }
        headers.discardAll(AUTHORIZATION);
        ClientCall<byte[], byte[]> onward = temporal.newCall(call.getMethodDescriptor(), CallOptions.DEFAULT);
        onward.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(byte[] reply) {
                        call.sendHeaders(new Metadata());
                        call.sendMessage(reply);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        call.close(status, trailers);
                    }
                },
                headers);
        onward.request(1);
        call.request(1);
        return new ServerCall.Listener<>() {
            @Override
            public void onMessage(byte[] request) {
                onward.sendMessage(request);
                onward.halfClose();
            }
        };
    }
}
