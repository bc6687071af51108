package dev.sluice.desktop.ui.control;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;

/** Sluice's logo. */
public final class Logo {
    private Logo() {}

    /** The logo in each size that a title bar or a task bar may want. */
    public static List<Image> icons() {
        return Stream.of(16, 32, 48, 64, 128, 256).map(Logo::image).toList();
    }

    /** The logo, scaled down from a larger image so that it is sharp on a dense monitor. */
    public static ImageView view(int size) {
        var view = new ImageView(image(size <= 32 ? 64 : 128));
        view.setFitWidth(size);
        view.setFitHeight(size);
        return view;
    }

    private static Image image(int size) {
        String name = "/dev/sluice/desktop/icon/sluice-" + size + ".png";
        return new Image(
                Objects.requireNonNull(Logo.class.getResource(name), name).toExternalForm());
    }
}
