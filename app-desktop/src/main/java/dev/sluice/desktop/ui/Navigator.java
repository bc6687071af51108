package dev.sluice.desktop.ui;

/** Takes the user to another screen, or to another place on this one. */
public interface Navigator {
    void go(Place place);
}
