package dev.sluice.runtime.platform.queue;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.activemq.ActiveMQSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One consumer's loop. A message that its handler refuses is set aside unacknowledged, so it blocks no other. */
final class QueueReader implements Runnable {
    static final int MAX_BATCH = 32;

    private static final Logger LOG = LoggerFactory.getLogger(QueueReader.class);
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final int MOST_SET_ASIDE = 100;

    private final Connections connections;
    private final String queue;
    private final Duration longestWait;
    private final FileQueue.Handler handler;
    private final BooleanSupplier stopped;

    interface Connections {
        Connection get() throws JMSException;
    }

    private record Pending(Message message, String body, long dueNanos) {}

    QueueReader(
            Connections connections,
            String queue,
            Duration longestWait,
            FileQueue.Handler handler,
            BooleanSupplier stopped) {
        this.connections = connections;
        this.queue = queue;
        this.longestWait = longestWait;
        this.handler = handler;
        this.stopped = stopped;
    }

    @Override
    public void run() {
        try {
            while (!stopped.getAsBoolean()) {
                try (Session session = connections.get().createSession(false, ActiveMQSession.INDIVIDUAL_ACKNOWLEDGE)) {
                    read(session.createConsumer(session.createQueue(queue)));
                } catch (JMSException | RuntimeException e) {
                    if (!stopped.getAsBoolean()) {
                        LOG.warn("The queue {} cannot be read for now: {}", queue, e.getMessage());
                        Thread.sleep(PAUSE);
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void read(MessageConsumer consumer) throws JMSException, InterruptedException {
        Deque<Pending> setAside = new ArrayDeque<>();
        while (!stopped.getAsBoolean()) {
            Duration wait = setAside.isEmpty()
                    ? longestWait
                    : Duration.ofNanos(setAside.getFirst().dueNanos() - System.nanoTime());
            if (setAside.size() >= MOST_SET_ASIDE) {
                Thread.sleep(wait);
            } else {
                Message message = consumer.receive(Math.clamp(wait.toMillis(), 1, longestWait.toMillis()));
                if (message != null) {
                    handleTogether(withThoseWaiting(message, consumer), setAside);
                }
            }
            if (!setAside.isEmpty() && setAside.getFirst().dueNanos() - System.nanoTime() <= 0) {
                Pending due = setAside.removeFirst();
                handle(due.message(), due.body(), setAside);
            }
        }
    }

    private static List<Message> withThoseWaiting(Message first, MessageConsumer consumer) throws JMSException {
        List<Message> messages = new ArrayList<>();
        for (Message next = first; next != null; ) {
            messages.add(next);
            next = messages.size() < MAX_BATCH ? consumer.receiveNoWait() : null;
        }
        return messages;
    }

    private void handleTogether(List<Message> messages, Deque<Pending> setAside) throws JMSException {
        List<String> bodies = new ArrayList<>();
        for (Message message : messages) {
            bodies.add(body(message));
        }
        boolean taken = messages.size() > 1 && takes(bodies);
        for (int i = 0; i < messages.size() && !stopped.getAsBoolean(); i++) {
            if (taken) {
                messages.get(i).acknowledge();
            } else {
                handle(messages.get(i), bodies.get(i), setAside);
            }
        }
    }

    private boolean takes(List<String> bodies) {
        try {
            handler.handle(bodies);
            return true;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            if (bodies.size() == 1) {
                LOG.warn("A file notification will be tried again: {}", e.toString());
            }
            return false;
        }
    }

    private void handle(Message message, String body, Deque<Pending> setAside) throws JMSException {
        if (takes(List.of(body))) {
            message.acknowledge();
        } else {
            setAside.addLast(new Pending(message, body, System.nanoTime() + PAUSE.toNanos()));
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
