package dev.sluice.domain.target;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares the target that posts to a Slack channel. */
public final class SlackKind implements TargetKind {
    private static final String API = "https://slack.com/api";

    private static final Template ALERT_MESSAGE =
            Spec.read(TextNode.valueOf("*{{$.title}}*\n{{$.pipeline}}: {{$.detail}}"), "An alert", Template::parse);

    public record SlackConnector(URI apiUrl, Secret token) implements Connector.Options {}

    /** With no template, the message is the record as JSON. */
    public record SlackTarget(String channel, @Nullable Template template) implements Target.Options {
        @Override
        public List<FieldKey> fields() {
            return template == null ? List.of() : template.fields();
        }

        @Override
        public String address() {
            return channel;
        }
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.ALERTS);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("token", "Bot token", Input.SECRET, "With the scope chat:write"),
                Setting.optional("apiUrl", "API URL", Input.ADDRESS, API).asLocation());
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(
                Setting.required("channel", "Channel", Input.TEXT, "#alerts, or its id"),
                Setting.optional("template", "Message", Input.LONG_TEXT, "Hello {{$.user.name}}"));
    }

    @Override
    public SlackConnector connector(Spec spec) {
        URI api = spec.get("apiUrl")
                .optional()
                .map(url -> TargetKind.webAddress(url, API))
                .orElse(URI.create(API));
        if (api.toString().matches(".*[?@#].*")) {
            spec.get("apiUrl").refuse("apiUrl must be a plain address, such as " + API + ".");
        }
        return new SlackConnector(api, new Secret(TargetKind.headerText(spec.get("token"))));
    }

    @Override
    public SlackTarget target(Spec spec) {
        return new SlackTarget(
                spec.get("channel").text(),
                spec.get("template").optional().map(Template::parse).orElse(null));
    }

    @Override
    public SlackTarget alertTarget(Spec channel) {
        return new SlackTarget(channel.text(), ALERT_MESSAGE);
    }
}
