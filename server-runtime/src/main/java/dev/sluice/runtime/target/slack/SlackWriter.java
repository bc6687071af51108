package dev.sluice.runtime.target.slack;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.target.SlackKind.SlackTarget;
import dev.sluice.runtime.target.http.HttpEndpoint;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Posts one message for each record. Markup in the template works, and a record's text is escaped. */
record SlackWriter(SlackMethod postMessage, SlackTarget target, ChannelRateLimit rateLimit) implements TargetWriter {
    // Slack silently truncates a longer message.
    private static final int MAX_LENGTH = 40_000;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects)
            throws InterruptedException {
        List<DeliveryFailure> failures = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            String text = text(delivery);
            if (text.isBlank() || text.length() > MAX_LENGTH) {
                failures.add(DeliveryFailure.of(delivery, badLength(text)));
                continue;
            }
            rateLimit.acquire();
            HttpEndpoint.Rejected rejected = postMessage.call(message(text)).orElse(null);
            if (rejected != null && rejected.scope() != HttpEndpoint.Scope.RECORDS) {
                rateLimit.pauseFor(Collections.min(List.of(rejected.retryAfter(), LONGEST_PAUSE)));
                failures.addAll(DeliveryFailure.ofAll(
                        deliveries.subList(i, deliveries.size()), rejected.problem(), rejected.retryAfter()));
                break;
            }
            if (rejected != null) {
                failures.add(DeliveryFailure.of(delivery, rejected.problem()));
            } else {
                effects.report(delivery, EffectListener.Effect.INSERTED);
            }
        }
        return failures;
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

    private static Problem badLength(String text) {
        return refused(
                text.isBlank() ? "the Slack message is empty" : "the Slack message is longer than 40,000 characters",
                "Correct the record, or the target's template.");
    }
}
