package dev.sluice.desktop.feature.access;

import javafx.scene.Node;

/** One card of the screen. It is made once, and shown each organisation or project in turn. */
interface Part {
    Node view();

    /** Called again whenever the catalogue changes. False if the card has nothing to say about this level. */
    boolean show(Tenant tenant);
}
