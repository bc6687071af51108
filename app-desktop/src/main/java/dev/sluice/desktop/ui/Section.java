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
    OVERVIEW("Overview"),
    PIPELINES("Pipelines"),
    FAILURES("Failures"),
    FILES("Files"),
    ACCESS("Access");

    private final String title;

    Section(String title) {
        this.title = title;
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

    /** The screen is for those who may call this. */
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
        return switch (this) {
            case OVERVIEW -> Feather.ACTIVITY;
            case PIPELINES -> Feather.GIT_MERGE;
            case FAILURES -> Feather.ALERT_OCTAGON;
            case FILES -> Feather.UPLOAD_CLOUD;
            case ACCESS -> Feather.KEY;
        };
    }
}
