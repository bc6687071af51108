package dev.sluice.benchmarks.events;

import dev.sluice.benchmarks.harness.ChildJvm;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** A Javalin endpoint that does nothing, set up as the runtime's is, in a JVM of its own. */
public final class BareEndpoint implements AutoCloseable {
    private static final String READY = "Listening on ";

    private final Process process;
    private final URI url;

    BareEndpoint(List<String> jvmOptions) throws IOException {
        process = ChildJvm.running(BareEndpoint.class, jvmOptions)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        BufferedReader output = process.inputReader();
        url = URI.create(output.lines()
                .filter(line -> line.startsWith(READY))
                .findFirst()
                .orElseThrow(() -> new IOException("The bare endpoint did not start."))
                .substring(READY.length()));
    }

    public static void main(String[] arguments) {
        Javalin server = Javalin.create(config -> {
                    config.startup.showJavalinBanner = false;
                    config.startup.showOldJavalinVersionWarning = false;
                    config.concurrency.useVirtualThreads = true;
                    config.http.compressionStrategy = CompressionStrategy.NONE;
                    config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
                    config.routes.post(OrderPipelines.PATH, _ -> {});
                })
                .start("127.0.0.1", 0);
        System.out.println(READY + "http://127.0.0.1:" + server.port());
    }

    URI url() {
        return url;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
