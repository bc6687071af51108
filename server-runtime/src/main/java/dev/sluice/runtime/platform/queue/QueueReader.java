package dev.sluice.runtime.platform.queue;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.TextMessage;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the queue through one JMS consumer. It reads far ahead, so that a message can overtake the backlog of another
 * group. A message that the handler refuses is set aside, so it blocks no other. Only handled messages are acknowledged.
 */
final class QueueReader {
    /** About 10 MB of notifications. The groups of a longer backlog take turns only within this many messages. */
    static final int READ_AHEAD = 4000;

    static final Duration RETRY_PAUSE = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(QueueReader.class);
    /** A message that has just come waits for the batch that is being handled, and then for its own. */
    private static final int MAX_BATCH = 8;

    private static final int MAX_SET_ASIDE = 100;

    private final MessageConsumer consumer;
    private final FileQueue.Handler handler;
    private final BooleanSupplier stopped;
    private final FairQueue<Received> waiting = new FairQueue<>();
    private final Deque<SetAside> setAside = new ArrayDeque<>();

    private record Received(Message message, String body) {}

    private record SetAside(Received received, long dueNanos) {}

    QueueReader(MessageConsumer consumer, FileQueue.Handler handler, BooleanSupplier stopped) {
        this.consumer = consumer;
        this.handler = handler;
        this.stopped = stopped;
    }

    void readUntilStopped(Duration maxWait) throws JMSException, InterruptedException {
        while (!stopped.getAsBoolean()) {
            Duration wait = setAside.isEmpty()
                    ? maxWait
                    : Duration.ofNanos(setAside.getFirst().dueNanos() - System.nanoTime());
            if (setAside.size() >= MAX_SET_ASIDE) {
                Thread.sleep(wait);
            } else {
                readAhead(
                        waiting.size() == 0
                                ? consumer.receive(Math.clamp(wait.toMillis(), 1, maxWait.toMillis()))
                                : poll());
                handle(waiting.take(MAX_BATCH));
            }
            if (!setAside.isEmpty() && setAside.getFirst().dueNanos() - System.nanoTime() <= 0) {
                handle(List.of(setAside.removeFirst().received()));
            }
        }
    }

    private void readAhead(@Nullable Message first) throws JMSException {
        for (Message next = first; next != null; next = poll()) {
            String body = body(next);
            waiting.add(handler.group(body), new Received(next, body));
        }
    }

    private @Nullable Message poll() throws JMSException {
        return waiting.size() < READ_AHEAD ? consumer.receiveNoWait() : null;
    }

    private void handle(List<Received> batch) throws JMSException {
        if (batch.isEmpty() || stopped.getAsBoolean()) {
            return;
        }
        try {
            handler.handle(batch.stream().map(Received::body).toList());
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            if (batch.size() == 1) {
                LOG.warn("A file notification will be tried again: {}", e.toString());
                setAside.add(new SetAside(batch.getFirst(), System.nanoTime() + RETRY_PAUSE.toNanos()));
            } else {
                for (Received one : batch) {
                    handle(List.of(one));
                }
            }
            return;
        }
        for (Received one : batch) {
            one.message().acknowledge();
        }
    }

    /** Other kinds of message read as empty text: an object message is never deserialised. */
    private static String body(Message message) throws JMSException {
        return switch (message) {
            case TextMessage text -> Objects.requireNonNullElse(text.getText(), "");
            case BytesMessage bytes -> {
                byte[] content = new byte[Math.toIntExact(bytes.getBodyLength())];
                bytes.readBytes(content);
                yield new String(content, StandardCharsets.UTF_8);
            }
            default -> "";
        };
    }
}
