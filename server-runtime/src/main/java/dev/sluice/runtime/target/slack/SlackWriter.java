package dev.sluice.runtime.target.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.target.SlackKind.SlackTarget;
import dev.sluice.runtime.target.http.HttpEndpoint;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One message a record. The template's own markup works; a record's text stays text. */
final class SlackWriter implements TargetWriter {
    // Slack cuts a longer message short without saying so.
    private static final int MAX_LENGTH = 40_000;
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);

    private final SlackMethod postMessage;
    private final SlackTarget target;
    private final ChannelRateLimit pace;

    SlackWriter(SlackMethod postMessage, SlackTarget target, ChannelRateLimit pace) {
        this.postMessage = postMessage;
        this.target = target;
        this.pace = pace;
    }

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) throws InterruptedException {
        List<DeliveryFailure> setbacks = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            String text = text(delivery);
            if (text.isBlank() || text.length() > MAX_LENGTH) {
                setbacks.add(DeliveryFailure.of(delivery, unfit(text)));
                continue;
            }
            pace.acquire();
            HttpEndpoint.Rejected rebuff = postMessage.call(message(text)).orElse(null);
            if (rebuff != null && rebuff.scope() != HttpEndpoint.Scope.RECORDS) {
                pace.pauseFor(Collections.min(List.of(rebuff.retryAfter(), LONGEST_HOLD)));
                setbacks.addAll(DeliveryFailure.ofAll(
                        deliveries.subList(i, deliveries.size()), rebuff.problem(), rebuff.retryAfter()));
                break;
            }
            if (rebuff != null) {
                setbacks.add(DeliveryFailure.of(delivery, rebuff.problem()));
            }
        }
        return setbacks;
    }

    private String text(Delivery delivery) {
        Template template = target.template();
        return template == null
                ? escape(Json.text(delivery.data()))
                : template.render(delivery.data(), delivery.metadata(), SlackWriter::escape);
    }

    private ObjectNode message(String text) {
        return Json.object()
                .put("channel", target.channel())
                .put("text", text)
                .put("mrkdwn", target.template() != null)
                .put("parse", "none")
                .put("link_names", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false);
    }

    /** Every mention and labelled link needs these characters, once Slack is told to parse nothing itself. */
    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static Problem unfit(String text) {
        return Problem.of(
                Problem.Type.TARGET_REFUSED,
                text.isBlank() ? "the Slack message is empty" : "the Slack message is longer than 40,000 characters",
                "Correct the record, or the target's template.");
    }
}
