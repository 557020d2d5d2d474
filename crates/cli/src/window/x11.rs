//! What minifb leaves out on X11: the screen's size, word that the window was uncovered, and a way
//! to send only the rows that changed. Without the last, a flashing cursor on a 4K screen costs
//! 15 MB a blink.

use std::ops::Range;
use std::{mem, ptr};

use x11_dl::xlib::{self, Xlib};

use super::canvas::{Canvas, Size};

/// A connection of our own, beside minifb's. Drop it before the window that it draws in.
pub(super) struct Screen {
    xlib: Xlib,
    /// Open from `open` until `drop`, which is all that most calls below need to be safe.
    display: *mut xlib::Display,
    window: xlib::Window,
}

impl Screen {
    /// Call this before starting any thread.
    pub fn open() -> Result<Self, String> {
        let xlib = Xlib::open().map_err(|_| "the library libX11 is not installed")?;
        // SAFETY: there is no other thread yet to read the environment.
        // minifb gives up if the input method named there is not running. X's own has dead keys.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
        // SAFETY: XInitThreads, which minifb calls too, must come first; null means $DISPLAY.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        if display.is_null() {
            return Err(match std::env::var("DISPLAY") {
                Ok(name) if !name.is_empty() => format!("the display {name} does not answer"),
                _ => "there is no display (DISPLAY is not set)".to_owned(),
            });
        }
        Ok(Self { xlib, display, window: 0 })
    }

    pub fn size(&self) -> Size {
        // SAFETY: the display is open.
        unsafe {
            let screen = (self.xlib.XDefaultScreen)(self.display);
            let width = (self.xlib.XDisplayWidth)(self.display, screen);
            (width as usize, (self.xlib.XDisplayHeight)(self.display, screen) as usize)
        }
    }

    /// The window must have had one `update`, by which the server knows of it.
    pub fn attach(&mut self, window: &minifb::Window) {
        self.window = window.get_window_handle() as xlib::Window;
        // SAFETY: the display is open.
        unsafe { (self.xlib.XSelectInput)(self.display, self.window, xlib::ExposureMask) };
    }

    pub fn has_focus(window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// The window manager takes such keys before they come here.
    pub fn is_closing_key(_: minifb::Key) -> bool {
        false
    }

    /// Sends the changed rows, or all of them if some of the window was uncovered.
    pub fn show(&mut self, _: &mut minifb::Window, canvas: &Canvas, changed: Option<Range<usize>>) {
        let (width, height) = canvas.size();
        let rows = if self.was_uncovered() { Some(0..height) } else { changed };
        let Some(rows) = rows else { return };
        let pixels = &canvas.pixels()[rows.start * width..rows.end * width];
        let (width, height) = (width as u32, rows.len() as u32);
        let (x, display) = (&self.xlib, self.display);
        // SAFETY: `pixels` holds width × height pixels of 32 bits, the only kind that minifb opens
        // a window for. Xlib only reads them, and is parted from them before it frees the image.
        unsafe {
            let screen = (x.XDefaultScreen)(display);
            let visual = (x.XDefaultVisual)(display, screen);
            let depth = (x.XDefaultDepth)(display, screen) as u32;
            let data = pixels.as_ptr().cast_mut().cast();
            let format = xlib::ZPixmap;
            let image =
                (x.XCreateImage)(display, visual, depth, format, 0, data, width, height, 32, 0);
            if image.is_null() {
                return;
            }
            let (context, top) = ((x.XDefaultGC)(display, screen), rows.start as i32);
            (x.XPutImage)(display, self.window, context, image, 0, 0, 0, top, width, height);
            (*image).data = ptr::null_mut();
            (x.XDestroyImage)(image);
            (x.XFlush)(display);
        }
    }

    fn was_uncovered(&mut self) -> bool {
        let mut uncovered = false;
        // SAFETY: the display is open, and an event is plain data.
        unsafe {
            let mut event: xlib::XEvent = mem::zeroed();
            while (self.xlib.XPending)(self.display) > 0 {
                (self.xlib.XNextEvent)(self.display, &mut event);
                uncovered |= event.get_type() == xlib::Expose;
            }
        }
        uncovered
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
