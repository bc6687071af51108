package dev.sluice.runtime.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** A loopback server that answers {@code chat.postMessage} and {@code auth.test} as Slack's documentation describes them. */
public final class SlackStandIn implements AutoCloseable {
    public static final String TOKEN = "xoxb-slack-s3cret-planted";
    public static final String CHANNEL = "#alerts";

    private final HttpSink sink = new HttpSink();
    private final Queue<HttpSink.Request> posted = new ConcurrentLinkedQueue<>();
    private volatile Function<JsonNode, Optional<Answer>> trouble = _ -> Optional.empty();

    public SlackStandIn() {
        sink.answer(this::answer);
    }

    /** Slack answers most errors with status 200. */
    public static Answer error(String code) {
        return new Answer(200, Map.of(), "{\"ok\": false, \"error\": \"" + code + "\"}");
    }

    public String apiUrl() {
        return sink.url();
    }

    /** Lets a test answer some messages itself. */
    public void trouble(Function<JsonNode, Optional<Answer>> trouble) {
        this.trouble = trouble;
    }

    public List<HttpSink.Request> posted() {
        return List.copyOf(posted);
    }

    @Override
    public void close() {
        sink.close();
    }

    private Answer answer(HttpSink.Request request) {
        JsonNode message = request.body();
        if (!("Bearer " + TOKEN).equals(request.headers().getFirst("Authorization"))) {
            return error("invalid_auth");
        }
        if (request.path().endsWith("/chat.postMessage")) {
            Optional<Answer> refusal = trouble.apply(message);
            if (refusal.isPresent()) {
                return refusal.get();
            }
            if (!message.path("channel").asText().equals(CHANNEL)) {
                return error("channel_not_found");
            }
            posted.add(request);
        } else if (!request.path().endsWith("/auth.test")) {
            return error("unknown_method");
        }
        return new Answer(200, Map.of(), "{\"ok\": true}");
    }
}
