package dev.sluice.runtime.destination.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.Template;
import dev.sluice.runtime.destination.http.Poster;
import dev.sluice.runtime.execution.Destination;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One message a record. The template's own markup works; a record's text stays text. */
final class SlackDestination implements Destination {
    // Slack cuts a longer message short without saying so.
    private static final int MAX_LENGTH = 40_000;
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);

    private final SlackMethod postMessage;
    private final Target.Slack target;
    private final Pace pace;

    SlackDestination(SlackMethod postMessage, Target.Slack target, Pace pace) {
        this.postMessage = postMessage;
        this.target = target;
        this.pace = pace;
    }

    @Override
    public List<Setback> deliver(List<Delivery> deliveries) throws InterruptedException {
        List<Setback> setbacks = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            String text = text(delivery);
            if (text.isBlank() || text.length() > MAX_LENGTH) {
                setbacks.add(Setback.of(delivery, unfit(text)));
                continue;
            }
            pace.awaitTurn();
            Poster.Rebuff rebuff = postMessage.call(message(text)).orElse(null);
            if (rebuff != null && rebuff.scope() != Poster.Scope.RECORDS) {
                pace.holdFor(Collections.min(List.of(rebuff.retryAfter(), LONGEST_HOLD)));
                setbacks.addAll(
                        Setback.ofAll(deliveries.subList(i, deliveries.size()), rebuff.problem(), rebuff.retryAfter()));
                break;
            }
            if (rebuff != null) {
                setbacks.add(Setback.of(delivery, rebuff.problem()));
            }
        }
        return setbacks;
    }

    private String text(Delivery delivery) {
        Template template = target.template();
        return template == null
                ? escape(Json.text(delivery.data()))
                : template.render(delivery.data(), delivery.metadata(), SlackDestination::escape);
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
