//! A window on a desktop, and the little input that a viewer needs.

mod screen;

pub(crate) use screen::Screen;

use crate::display::Target;
use crate::gpu::Gpu;
use crate::{Display, Error, Limits, Renderer};
use glam::Vec2;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use wgpu::{Instance, InstanceDescriptor};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{WindowAttributes, WindowId};

/// After a longer stall, time does not leap.
const SECONDS_MAX: f32 = 0.25;
/// A press that moves by more pixels is a drag.
const CLICK_PIXELS: f32 = 4.0;
/// What a wheel's notch is worth on a touchpad.
const PIXELS_A_NOTCH: f32 = 40.0;
/// How long to wait for events while nothing can be seen, since no frame then paces the loop.
const IDLE: Duration = Duration::from_millis(50);

/// What has happened since the last poll.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// How much time has passed.
    pub seconds: f32,
    /// Where the pointer is, in pixels, unless it is outside.
    pub pointer: Option<Vec2>,
    /// How far it has moved with the left button down, and with another.
    pub dragged: [Vec2; 2],
    /// Whether the left button was pressed and let go in one place.
    pub clicked: bool,
    /// Notches of the wheel, away from the user.
    pub scrolled: f32,
    /// What was typed.
    pub typed: String,
}

/// A window. A program can have one, on its main thread.
pub struct Window {
    events: EventLoop<()>,
    state: State,
    polled: Instant,
}

/// winit's window, with its size and scale as events last told them. Asking it would panic once it has been destroyed.
#[derive(Clone)]
pub(crate) struct Native {
    window: Arc<winit::window::Window>,
    measures: Arc<Mutex<([u32; 2], f32)>>,
}

impl Native {
    fn new(window: winit::window::Window) -> Self {
        let measures = Mutex::new((window.inner_size().into(), window.scale_factor() as f32));
        Self { window: Arc::new(window), measures: Arc::new(measures) }
    }

    fn measures(&self) -> MutexGuard<'_, ([u32; 2], f32)> {
        self.measures.lock().unwrap()
    }
}

#[derive(Default)]
struct State {
    attributes: WindowAttributes,
    window: Option<Result<Native, Error>>,
    input: Input,
    /// For each button that is down, how far the pointer has moved since.
    held: [Option<f32>; 2],
    is_occluded: bool,
}

impl Window {
    /// Opens one of this size, in points.
    pub fn open(title: &str, [width, height]: [u32; 2]) -> Result<Self, Error> {
        // winit's errors begin with a place in its source.
        let refusal = |error: winit::error::EventLoopError| {
            error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
        };
        let events = EventLoop::new().map_err(|error| Error::NoWindow(refusal(error)))?;
        let attributes = WindowAttributes::default()
            .with_title(title)
            .with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let mut window =
            Self { events, state: State { attributes, ..State::default() }, polled: Instant::now() };
        while window.state.window.is_none() && window.poll().is_some() {}
        window.native().map(|_| window)
    }

    /// Takes what has happened, or nothing once the window has been closed.
    pub fn poll(&mut self) -> Option<&Input> {
        let input = &mut self.state.input;
        (input.dragged, input.clicked, input.scrolled) = ([Vec2::ZERO; 2], false, 0.0);
        input.typed.clear();
        let is_idle =
            self.state.is_occluded || self.native().is_ok_and(|native| native.measures().0.contains(&0));
        let status =
            self.events.pump_app_events(Some(if is_idle { IDLE } else { Duration::ZERO }), &mut self.state);
        let last = std::mem::replace(&mut self.polled, Instant::now());
        self.state.input.seconds = (self.polled - last).as_secs_f32().min(SECONDS_MAX);
        matches!(status, PumpStatus::Continue).then_some(&self.state.input)
    }

    /// Changes its title.
    pub fn set_title(&self, title: &str) {
        self.native().into_iter().for_each(|native| native.window.set_title(title));
    }

    fn native(&self) -> Result<Native, Error> {
        self.state.window.clone().unwrap_or_else(|| Err(Error::NoWindow("it was closed at once".into())))
    }
}

impl Renderer {
    /// One that can draw to `window`, and the display that that is.
    pub fn for_window(window: &Window) -> Result<(Self, Display), Error> {
        let descriptor = InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            window.events.owned_display_handle(),
        ));
        let (instance, native) = (Instance::new(descriptor), window.native()?);
        let surface = instance
            .create_surface(Arc::clone(&native.window))
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        let gpu = Gpu::new(instance, Some(&surface), Limits::NONE)?;
        let display = Display::new(Target::Window(Box::new(Screen::new(&gpu, native, surface)?)));
        Ok((Self::on(gpu), display))
    }
}

impl ApplicationHandler for State {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let open = || {
            events
                .create_window(self.attributes.clone())
                .map(Native::new)
                .map_err(|error| Error::NoWindow(error.to_string()))
        };
        self.window.get_or_insert_with(open);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (input, Some(Ok(native))) = (&mut self.input, &self.window) else { return };
        match event {
            WindowEvent::Resized(size) => native.measures().0 = size.into(),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => native.measures().1 = scale_factor as f32,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(false) => self.held = [None; 2],
            WindowEvent::CursorLeft { .. } => input.pointer = None,
            WindowEvent::CursorMoved { position, .. } => {
                let now = Vec2::new(position.x as f32, position.y as f32);
                let moved = input.pointer.replace(now).map_or(Vec2::ZERO, |before| now - before);
                for (travel, dragged) in self.held.iter_mut().zip(&mut input.dragged) {
                    travel.iter_mut().for_each(|travel| {
                        (*travel, *dragged) = (*travel + moved.length(), *dragged + moved)
                    });
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let travel = std::mem::replace(
                    &mut self.held[usize::from(button != MouseButton::Left)],
                    state.is_pressed().then_some(0.0),
                );
                input.clicked |=
                    button == MouseButton::Left && travel.is_some_and(|travel| travel < CLICK_PIXELS);
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                input.scrolled += notches
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                input.scrolled += pixels.y as f32 / PIXELS_A_NOTCH
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                input.typed.extend(event.text.as_deref())
            }
            _ => {}
        }
    }
}
