package dev.sluice.runtime.target.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import dev.sluice.runtime.testkit.SlackStandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@TargetContract.Covers(ConnectorType.SLACK)
class SlackTargetTest extends TargetContract {
    private final SlackStandIn slack = new SlackStandIn();

    @AfterEach
    void stop() {
        slack.close();
    }

    @Override
    protected String connector() {
        return "{\"type\": \"slack\", \"token\": \"" + SlackStandIn.TOKEN + "\", \"apiUrl\": \"" + slack.apiUrl()
                + "\"}";
    }

    @Override
    protected String target() {
        return "{\"channel\": \"#alerts\", \"template\": \"{{$.n}}|{{$.text}}\"}";
    }

    /** A message is text for people, and keeps no values. */
    @Override
    protected List<Destination> destinations() {
        return List.of();
    }

    @Override
    protected List<JsonNode> held() {
        return slack.posted().stream()
                .map(request -> request.body().path("text").asText().split("\\|", 2))
                .<JsonNode>map(parts -> Json.object().put("n", parts[0]).put("text", parts[1]))
                .toList();
    }

    @Override
    protected String unacceptable() {
        slack.trouble(message -> Optional.of(SlackStandIn.error("invalid_arguments"))
                .filter(_ -> message.path("text").asText().contains("bad")));
        return "{\"text\": \"bad\"}";
    }

    @Override
    protected void down(boolean down) {
        slack.trouble(_ ->
                Optional.of(new Answer(429, Map.of("Retry-After", "1"), "")).filter(_ -> down));
    }

    @Test
    void aRecordCannotMentionAChannelOrForgeALinkButTheTemplateCan() throws Exception {
        open(connector(), "{\"channel\": \"#alerts\", \"template\": \"<!here> {{$.text}}\"}", "[]")
                .deliver(List.of(delivery(
                        1, "{\"text\": \"<!channel> @everyone <http://example.com|bank> &lt; {{$.n}}\", \"n\": 1}")));

        JsonNode message = slack.posted().getFirst().body();
        assertThat(message.path("text").asText())
                .isEqualTo("<!here> &lt;!channel&gt; @everyone &lt;http://example.com|bank&gt; &amp;lt; {{$.n}}");
        assertThat(message.path("parse").asText()).isEqualTo("none");
        assertThat(message.path("link_names").asText()).isEqualTo("false");
    }

    @Test
    void messagesToOneChannelGoAboutASecondApart() throws Exception {
        Instant start = Instant.now();

        deliver(numbered(1), numbered(2));
        deliver(numbered(3));

        assertThat(Duration.between(start, slack.posted().getLast().at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void anErrorInsideA200IsNotASuccess() throws Exception {
        List<DeliveryFailure> failures =
                open(connector(), "{\"channel\": \"#gone\"}", "[]").deliver(List.of(numbered(1), numbered(2)));

        assertThat(failures)
                .hasSize(2)
                .allMatch(failure -> failure.problem().message().equals("far answered channel_not_found"));
        assertThat(fault(connector().replace("xoxb", "xoxp"), target())).contains("invalid_auth", "refused the token");
    }
}
