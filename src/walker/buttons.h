/* The list of the walker's buttons. The encoder, the input actions, the program and the bindings
 * all take theirs from here. */
#ifndef TREAD_WALKER_BUTTONS_H
#define TREAD_WALKER_BUTTONS_H

/* Each row is a member of TreadWalkerCommand, the action that presses it, and the member's number
 * in the encoding. */
#define WALKER_BUTTONS(ROW)                                                                        \
    ROW(jump, "jump", 4)                                                                           \
    ROW(sprint, "sprint", 5)                                                                       \
    ROW(crouch, "crouch", 6)                                                                       \
    ROW(dash, "dash", 7)                                                                           \
    ROW(grab, "grab", 8)                                                                           \
    ROW(throw_load, "throw", 9)

#endif
