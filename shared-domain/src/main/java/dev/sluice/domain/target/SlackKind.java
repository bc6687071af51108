package dev.sluice.domain.target;

import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.util.List;

final class SlackKind implements TargetKind {
    private static final String API = "https://slack.com/api";

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("token", "Bot token", Input.SECRET, "With the scope chat:write"),
                Setting.optional("apiUrl", "API URL", Input.TEXT, API));
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(
                Setting.required("channel", "Channel", Input.TEXT, "#alerts, or its id"),
                Setting.optional("template", "Message", Input.LONG_TEXT, "Hello {{$.user.name}}"));
    }

    @Override
    public Connector connector(Spec spec) {
        URI api = spec.get("apiUrl")
                .optional()
                .map(url -> TargetKind.webAddress(url, API))
                .orElse(URI.create(API));
        if (api.toString().matches(".*[?@#].*")) {
            spec.get("apiUrl").refuse("apiUrl must be a plain address, such as " + API + ".");
        }
        return new Connector.Slack(api, new Secret(TargetKind.headerText(spec.get("token"))));
    }

    @Override
    public Target target(String connector, boolean includeMetadata, Spec spec) {
        return new Target.Slack(
                connector,
                includeMetadata,
                spec.get("channel").text(),
                spec.get("template").optional().map(Template::parse).orElse(null));
    }
}
