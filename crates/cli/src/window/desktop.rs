//! macOS and Windows, which redraw an uncovered window and enlarge it on a dense screen themselves.

use std::ops::Range;

use super::canvas::{Canvas, Size};

pub(super) struct Screen;

impl Screen {
    pub fn open() -> Result<Self, String> {
        Ok(Self)
    }

    /// minifb does not tell, so this is a small laptop's.
    pub fn size(&self) -> Size {
        (1366, 768)
    }

    pub fn attach(&mut self, _: &minifb::Window) {}

    #[cfg(windows)]
    pub fn has_focus(window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// minifb's own answer never changes here.
    #[cfg(target_os = "macos")]
    pub fn has_focus(window: &mut minifb::Window) -> bool {
        let handle = window.get_window_handle().cast::<objc2::runtime::AnyObject>();
        // SAFETY: while the window is open its handle is an NSWindow, and this is its thread.
        window.is_open() && unsafe { objc2::msg_send![handle, isKeyWindow] }
    }

    /// Alt+F4, which minifb keeps from Windows, and whose Alt it does not report.
    /// Ask while the key's message is being handled.
    #[cfg(windows)]
    pub fn is_closing_key(key: minifb::Key) -> bool {
        use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_MENU};
        // SAFETY: it takes and gives only numbers.
        key == minifb::Key::F4 && unsafe { GetKeyState(VK_MENU.into()) } < 0
    }

    #[cfg(target_os = "macos")]
    pub fn is_closing_key(_: minifb::Key) -> bool {
        false
    }

    pub fn show(
        &mut self,
        window: &mut minifb::Window,
        canvas: &Canvas,
        changed: Option<Range<usize>>,
    ) {
        let (width, height) = canvas.size();
        // Windows repaints from the last buffer given, so it is given again after any resize.
        if changed.is_some() || canvas.pixels().is_empty() {
            // This fails only for a buffer smaller than its stated size.
            let _ = window.update_with_buffer(canvas.pixels(), width, height);
        }
    }
}
