package dev.sluice.benchmarks.events;

import dev.sluice.benchmarks.harness.Rounds;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * Keeps one request open on each of its connections. It shares the cores with what it measures, so it is one thread
 * that reads no more of an answer than its status and length. Any answer but a 200 ends the load.
 */
final class HttpLoad implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final String LENGTH = "\r\nContent-Length: ";
    private static final String END_OF_HEAD = "\r\n\r\n";

    private final Selector selector = Selector.open();
    private final List<Connection> connections = new ArrayList<>();

    /** @param nanos how long each request took, in ascending order */
    @SuppressWarnings("ArrayRecordComponent")
    record Answers(long[] nanos, double seconds) {
        int count() {
            return nanos.length;
        }

        double perSecond() {
            return count() / seconds;
        }

        double millisAt(int percentile) {
            return nanos[(int) ((count() - 1L) * percentile / 100)] / 1e6;
        }
    }

    HttpLoad(URI server, int connectionCount) throws IOException {
        for (int i = 0; i < connectionCount; i++) {
            SocketChannel channel = SocketChannel.open(new InetSocketAddress(server.getHost(), server.getPort()));
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            var connection = new Connection(channel);
            channel.register(selector, SelectionKey.OP_READ, connection);
            connections.add(connection);
        }
    }

    /** Each connection sends at least one request. {@code requests} gives the bytes of each, by its number from 0. */
    Answers send(Duration length, LongFunction<byte[]> requests) throws IOException {
        LongStream.Builder nanos = LongStream.builder();
        long began = System.nanoTime();
        long sent = 0;
        for (Connection connection : connections) {
            connection.send(requests.apply(sent++));
        }
        for (int open = connections.size(); open > 0; selector.selectedKeys().clear()) {
            if (selector.select(TIMEOUT.toMillis()) == 0) {
                throw new IOException("No answer came within " + TIMEOUT.toSeconds() + " seconds.");
            }
            for (SelectionKey key : selector.selectedKeys()) {
                var connection = (Connection) key.attachment();
                if (connection.isAnswered()) {
                    long now = System.nanoTime();
                    nanos.add(now - connection.sentAt);
                    if (now - began < length.toNanos()) {
                        connection.send(requests.apply(sent++));
                    } else {
                        open--;
                    }
                }
            }
        }
        double seconds = Rounds.secondsSince(began);
        return new Answers(nanos.build().sorted().toArray(), seconds);
    }

    @Override
    public void close() throws IOException {
        for (Connection connection : connections) {
            connection.channel.close();
        }
        selector.close();
    }

    private static final class Connection {
        private final SocketChannel channel;
        private final ByteBuffer received = ByteBuffer.allocate(4096);
        private long sentAt;

        Connection(SocketChannel channel) {
            this.channel = channel;
        }

        void send(byte[] request) throws IOException {
            received.clear();
            sentAt = System.nanoTime();
            ByteBuffer bytes = ByteBuffer.wrap(request);
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        }

        boolean isAnswered() throws IOException {
            if (channel.read(received) < 0) {
                throw new IOException("The server closed a connection.");
            }
            var answer = new String(received.array(), 0, received.position(), StandardCharsets.ISO_8859_1);
            int head = answer.indexOf(END_OF_HEAD);
            if (head < 0) {
                return false;
            }
            int length = answer.indexOf(LENGTH) + LENGTH.length();
            if (!answer.startsWith("HTTP/1.1 200") || length < LENGTH.length()) {
                throw new IOException("The server answered: " + answer);
            }
            return answer.length() - head - END_OF_HEAD.length()
                    >= Integer.parseInt(answer, length, answer.indexOf('\r', length), 10);
        }
    }
}
