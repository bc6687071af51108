package dev.sluice.runtime.platform.temporal;

import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.settings.Settings;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.File;
import javax.net.ssl.SSLException;

/** Turns the settings for Temporal into the options of a gRPC connection. */
final class TemporalChannelOptions {
    private TemporalChannelOptions() {}

    /** Throws a {@link SetupException} for a certificate or a key that cannot be used. */
    static WorkflowServiceStubsOptions.Builder to(String address, Settings.TemporalAccess access) {
        var options = WorkflowServiceStubsOptions.newBuilder().setTarget(address);
        String apiKey = access.apiKey();
        if (apiKey != null) {
            options.addApiKey(() -> apiKey);
        }
        if (!access.tls()) {
            return options.setEnableHttps(false);
        }
        String serverName = access.serverName();
        if (serverName != null) {
            options.setChannelInitializer(channel -> channel.overrideAuthority(serverName));
        }
        return options.setSslContext(tls(access));
    }

    private static SslContext tls(Settings.TemporalAccess access) {
        SslContextBuilder tls = GrpcSslContexts.forClient();
        if (access.caFile() != null) {
            try {
                tls.trustManager(new File(access.caFile()));
            } catch (IllegalArgumentException e) {
                throw new SetupException(
                        "temporal.caFile names " + access.caFile() + ", which is not a readable file of certificates."
                                + " Name a PEM file that holds BEGIN CERTIFICATE.",
                        e);
            }
        }
        try {
            if (access.certificateFile() != null && access.keyFile() != null) {
                tls.keyManager(new File(access.certificateFile()), new File(access.keyFile()));
            }
            return tls.build();
        } catch (IllegalArgumentException | SSLException e) {
            throw new SetupException(
                    "temporal.certificateFile and temporal.keyFile must name readable PEM files: a certificate, and its"
                            + " key without a password, which holds BEGIN PRIVATE KEY. Convert a key of another form"
                            + " with: openssl pkcs8 -topk8 -nocrypt -in old.key -out new.key",
                    e);
        }
    }
}
