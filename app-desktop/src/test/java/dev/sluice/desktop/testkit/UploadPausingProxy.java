package dev.sluice.desktop.testkit;

import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A proxy between a console and its runtime, on loopback. Until it is opened it holds back every part of an upload after
 * the first, so that a test can act in the middle of a transfer without racing it.
 */
public final class UploadPausingProxy implements AutoCloseable {
    private static final Pattern PART = Pattern.compile("PUT /api/v1/uploads/[^/ ]+/parts/(\\d+)");

    private final TestRuntime runtime;
    private final ServerSocket server;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final List<Integer> parts = new CopyOnWriteArrayList<>();
    private volatile boolean paused = true;

    public UploadPausingProxy(TestRuntime runtime) throws IOException {
        this.runtime = runtime;
        server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Thread.startVirtualThread(this::accept);
    }

    public RuntimeAddress address() {
        return new RuntimeAddress(
                URI.create("http://127.0.0.1:" + server.getLocalPort()),
                runtime.credentials().adminToken());
    }

    /** The numbers of the parts that were sent since it was made or last opened, held or not. */
    public List<Integer> parts() {
        return List.copyOf(parts);
    }

    /** Lets new parts through. Those that it held are lost, as in a network that failed. */
    public void open() {
        parts.clear();
        paused = false;
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                sockets.add(client);
                Thread.startVirtualThread(() -> serve(client));
            }
        } catch (IOException closed) {
            sockets.removeIf(Socket::isClosed);
        }
    }

    private void serve(Socket client) {
        try (client;
                var upstream = new Socket(
                        InetAddress.getLoopbackAddress(), runtime.url().getPort())) {
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            Thread.startVirtualThread(() -> answer(upstream, client));
            byte[] buffer = new byte[1 << 16];
            boolean holding = false;
            for (int count; (count = client.getInputStream().read(buffer)) > 0; ) {
                Matcher part = PART.matcher(new String(buffer, 0, Math.min(count, 200), StandardCharsets.ISO_8859_1));
                if (part.lookingAt()) {
                    parts.add(Integer.valueOf(part.group(1)));
                    holding = paused && !part.group(1).equals("1");
                }
                if (!holding) {
                    upstream.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException oneSideLeft) {
            sockets.remove(client);
        }
    }

    private void answer(Socket upstream, Socket client) {
        try (client) {
            upstream.getInputStream().transferTo(client.getOutputStream());
        } catch (IOException oneSideLeft) {
            sockets.remove(client);
        }
    }
}
