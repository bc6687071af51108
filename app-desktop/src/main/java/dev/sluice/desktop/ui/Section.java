package dev.sluice.desktop.ui;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.VersionApi;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The console's screens, in the order of the navigation bar. */
public enum Section {
    OVERVIEW("Overview", Feather.ACTIVITY),
    PIPELINES("Pipelines", Feather.GIT_MERGE),
    FAILURES("Failures", Feather.ALERT_OCTAGON),
    FILES("Files", Feather.UPLOAD_CLOUD),
    ACCESS("Access", Feather.KEY);

    private final String title;
    private final Feather icon;

    Section(String title, Feather icon) {
        this.title = title;
        this.icon = icon;
    }

    public static Optional<Section> withCode(String code) {
        return Arrays.stream(values())
                .filter(section -> section.code().equalsIgnoreCase(code))
                .findFirst();
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    /** The route that a user must be allowed to call in order to see the screen. */
    public Endpoint<?, ?> route() {
        return switch (this) {
            case OVERVIEW -> OverviewApi.FIGURES;
            case PIPELINES -> VersionApi.LIST;
            case FAILURES -> FailureApi.PAGE;
            case FILES -> RunApi.LIST;
            case ACCESS -> KeyApi.LIST;
        };
    }

    public Ikon icon() {
        return icon;
    }
}
