#pragma once

namespace tw {

// Once the system has refused to grow memory, allocations fail without asking it again. This lets the next
// one ask. It is for the start of work that a user has asked for, and never for a frame.
void forgetRefusal();

}  // namespace tw
