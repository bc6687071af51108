package dev.sluice.runtime.platform.service;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** The ports of a home. Each is chosen once and then saved, so that aliases and bookmarks keep working. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the range that systems hand to outgoing connections, one of which could take the port between starts.
    private static final int FIRST = 20_000;
    private static final int LAST = 32_000;
    private static final int TRIES = 1000;

    private final Path file;
    private final Consumer<String> notices;
    private final Map<String, Integer> saved = new TreeMap<>();
    private final Set<Integer> assigned = new HashSet<>();

    /** For the holder of the home's lock. */
    public Ports(Home home, Consumer<String> notices) {
        this.file = home.root().resolve("ports.json");
        this.notices = notices;
        try {
            Json.MAPPER
                    .readTree(PrivateFiles.read(file).orElse("{}"))
                    .properties()
                    .forEach(port -> saved.put(port.getKey(), port.getValue().asInt()));
        } catch (JsonProcessingException e) {
            throw new SetupException(file + " is damaged. Delete it, and Sluice chooses new ports.", e);
        }
    }

    /** The port for a {@code section} of the settings: the configured one, or the saved one if that is 0. */
    public int choose(String section, String host, int configured) {
        if (configured != 0) {
            if (!assigned.add(configured)) {
                throw new SetupException("Port " + configured + " is set twice. Give " + section + ".port another.");
            }
            whyUnusable(section, host, configured).ifPresent(reason -> {
                throw new SetupException(reason);
            });
            return configured;
        }
        int before = saved.getOrDefault(section, 0);
        if (before > 0 && isFree(host, before) && assigned.add(before)) {
            return before;
        }
        int port = anyFree(host, other -> saved.containsValue(other) || assigned.contains(other));
        if (before > 0) {
            notices.accept("Port " + before + " is now taken by another program, so " + section + " moves to " + port
                    + ". Update whatever you pointed at it.");
        }
        assigned.add(port);
        saved.put(section, port);
        PrivateFiles.write(file, Json.pretty(saved) + "\n");
        return port;
    }

    /** Explains why the port that {@code section} configures cannot be used. Empty if it can. */
    public static Optional<String> whyUnusable(String section, String host, int port) {
        if (isFree(host, port)) {
            return Optional.empty();
        }
        if (!isFree(host, 0)) {
            return Optional.of(notThisMachine(host));
        }
        String otherwise = section.equals("server")
                ? "choose another with --port, or with server.port in application.yaml."
                : "set " + section + ".port to another in application.yaml.";
        return Optional.of(
                port < 1024 && !isListening(host, port)
                        ? "Port " + port + " needs more rights than Sluice has: " + otherwise
                        : "Port " + port + " is already in use: stop the program that has it, or " + otherwise);
    }

    public static int anyFree(String host, IntPredicate reserved) {
        return ThreadLocalRandom.current()
                .ints(TRIES, FIRST, LAST)
                .filter(port -> !reserved.test(port) && isFree(host, port))
                .findFirst()
                .orElseThrow(() -> new SetupException(notThisMachine(host)));
    }

    /** Whether something accepts connections there. */
    public static boolean isListening(String host, int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), 1000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isFree(String host, int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
            return true;
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }

    private static String notThisMachine(String host) {
        return "Sluice cannot listen on " + host + ": set server.host to an address of this machine.";
    }
}
